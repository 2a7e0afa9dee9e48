"use client";

import type { Session } from "@crosscheck/server/pages";
import { type ReactNode, useState } from "react";
import { Card } from "@/ui/card";
import { Link } from "@/ui/link";
import { Segments } from "@/ui/segments";
import { CopyBox } from "@/ui/shown-once";

type Endpoints = Awaited<ReturnType<Session["gatewayEndpoints"]>>;

const tags = "feature=search";

/** By the API that an endpoint speaks: its client's name, and that client aimed at the endpoint's `base`. */
const clients: Record<Endpoints[number]["kind"], [name: string, snippet: (base: string) => string]> = {
  openai: [
    "OpenAI",
    (base) => `const client = new OpenAI({
  baseURL: "${base}/v1",
  apiKey: process.env.CROSSCHECK_API_KEY,
  defaultHeaders: { "X-Crosscheck-Tags": "${tags}" },
});`,
  ],
  anthropic: [
    "Anthropic",
    (base) => `const client = new Anthropic({
  baseURL: "${base}",
  apiKey: process.env.CROSSCHECK_API_KEY,
  defaultHeaders: { "X-Crosscheck-Tags": "${tags}" },
});`,
  ],
  ollama: [
    "Ollama",
    (base) => `const client = new Ollama({
  host: "${base}",
  headers: {
    Authorization: "Bearer " + process.env.CROSSCHECK_API_KEY,
    "X-Crosscheck-Tags": "${tags}",
  },
});`,
  ],
};

const traces = (
  url: string,
): string => `export OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=${url}/api/v1/otel/v1/traces
export OTEL_EXPORTER_OTLP_TRACES_PROTOCOL=http/protobuf
export OTEL_EXPORTER_OTLP_TRACES_HEADERS="Authorization=Bearer%20$CROSSCHECK_API_KEY"`;

interface ConnectCardProps {
  title: string;
  publicUrl: string;
  endpoints: Endpoints;
  isAdmin: boolean;
}

export function ConnectCard({ title, publicUrl, endpoints, isAdmin }: ConnectCardProps): ReactNode {
  const ways = [
    ...Object.entries(clients).map(([kind, [label, snippet]]) => ({
      label,
      snippets: endpoints
        .filter((endpoint) => endpoint.kind === kind)
        .map(({ name }) => ({
          text: `Through the endpoint ${name}`,
          value: snippet(`${publicUrl}/gateway/${name}`),
        })),
    })),
    {
      label: "OpenTelemetry",
      snippets: [{ text: "Where the application is traced already", value: traces(publicUrl) }],
    },
  ];
  const [chosen, choose] = useState(ways.findIndex(({ snippets }) => snippets.length > 0));
  const way = ways[chosen];
  return (
    <Card title={title}>
      <div className="max-w-3xl space-y-3 p-4 text-sm">
        <p className="text-muted">
          Change one base URL, and each of an application's calls is booked and checked against its request.{" "}
          <Link href="/settings/keys" className="link">
            Make an API key
          </Link>{" "}
          that is limited to a project, and give it to the application as <code>CROSSCHECK_API_KEY</code>. Its
          calls appear here as they arrive.
        </p>
        <Segments
          label="Client"
          segments={ways.map(({ label }, place) => ({
            label,
            current: place === chosen,
            onSelect: () => choose(place),
          }))}
        />
        {way?.snippets.map((snippet) => (
          <CopyBox key={snippet.text} {...snippet} />
        ))}
        {way?.snippets.length === 0 && (
          <p>
            No endpoint speaks {way.label}'s API yet.{" "}
            {isAdmin ? (
              <Link href="/settings/endpoints" className="link">
                Add an endpoint
              </Link>
            ) : (
              "Ask an admin to add one"
            )}
            , with the provider's key, which then stays on this server.
          </p>
        )}
      </div>
    </Card>
  );
}
