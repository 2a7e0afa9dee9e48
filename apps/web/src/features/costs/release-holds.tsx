"use client";

import { type ReactNode, useState } from "react";
import { api, send } from "@/host/api";
import { RequestDialog } from "@/ui/request-button";

export function ReleaseHolds({ id, amount }: { id: string; amount: string }): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" className="link" onClick={() => setAsking(true)}>
        Release
      </button>
      {asking && (
        <RequestDialog
          title={`Release ${amount}`}
          text="These calls gave no counts, so they are held at the most that they could have used. The provider may have billed them. Once released, no budget counts them. It is logged, and cannot be undone."
          onClose={() => setAsking(false)}
          action="Release them"
          send={() => send(api.internal.budgets[":id"].release.$post({ param: { id } }))}
        />
      )}
    </>
  );
}
