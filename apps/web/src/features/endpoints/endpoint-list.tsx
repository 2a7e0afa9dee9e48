"use client";

import type { EndpointSummary } from "@crosscheck/server/models/manage-endpoints";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/ui/card";
import { DialogButton } from "@/ui/dialog";
import { EndpointDialog } from "./endpoint-dialog";
import { EndpointRow } from "./endpoint-row";

export function EndpointList({ endpoints }: { endpoints: EndpointSummary[] }): ReactNode {
  return (
    <Card
      title="Endpoints"
      aside={
        <DialogButton variant="primary" dialog={(close) => <EndpointDialog saved={null} onClose={close} />}>
          <Plus /> Add endpoint
        </DialogButton>
      }
    >
      <ul className="divide-y">
        {endpoints.map((endpoint) => (
          <EndpointRow key={endpoint.name} endpoint={endpoint} />
        ))}
      </ul>
      <p className="border-t px-4 py-3 text-xs text-muted">
        {endpoints.length === 1 &&
          "Add OpenAI, Anthropic, a server that speaks either's API, or another Ollama. "}
        Tasks and drafts go only to the endpoints listed here. Keys are stored encrypted and never shown
        again.
      </p>
    </Card>
  );
}
