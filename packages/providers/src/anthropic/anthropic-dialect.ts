import type { Anthropic } from "@anthropic-ai/sdk";
import type { Connection } from "../sdk/connection";
import type { Dialect } from "../sdk/dialect";
import { EventReader } from "./event-reader";
import { messageBody } from "./message-body";

/** Loaded on first use, so that a command that calls no such model does not pay for it. */
async function connect({ clientOptions }: Connection): Promise<Anthropic> {
  const { Anthropic } = await import("@anthropic-ai/sdk");
  return new Anthropic({ ...clientOptions, streamIdleTimeout: null, openTelemetry: false });
}

export const anthropicDialect: Dialect = {
  headers: (apiKey) => ({ "anthropic-version": "2023-06-01", ...(apiKey && { "x-api-key": apiKey }) }),
  listModels: async (connection) => (await connect(connection)).models.list({ limit: 1000 }).asResponse(),
  exchange(target, request) {
    const body = messageBody(target, request);
    const reader = new EventReader(target.software === "ollama");
    return {
      body,
      async *stream(connection) {
        for await (const event of await (await connect(connection)).messages.create(body))
          yield* reader.read(event);
      },
      arrived: () => reader.arrived(),
    };
  },
};
