import type { Agent, Turn } from "@crosscheck/core/input/transcripts/turn";
import { modelIdSchema } from "@crosscheck/core/models/model";
import { listPrice } from "@crosscheck/providers/prices/catalogue";
import type { LogPart } from "@crosscheck/server/recordings/record-log";

const vendors: [vendor: string, names: RegExp][] = [
  ["anthropic", /^claude-/],
  ["openai", /^(?:gpt-(?!oss)|o\d)/],
  ["google", /^gemini-/],
];

/** A log names a model without its provider. One that is not known goes under the agent's name. */
export function modelOf(agent: Agent, name: string | null): string {
  const provider = vendors.find(([, names]) => names.test(name ?? ""))?.[0] ?? agent;
  return modelIdSchema.safeParse(`${provider}/${name || "unnamed"}`).data ?? `${agent}/unnamed`;
}

/** What the server knows a turn or a call by. */
export function loggedId(agent: Agent, id: string): string {
  return `${agent}:${id.replace(/[^!-~]/g, "_")}`;
}

export function loggedCalls(turns: Turn[]): Promise<LogPart["calls"]> {
  return Promise.all(
    turns.flatMap(({ agent, calls }) =>
      calls.map(async ({ id, time, usage, model }) => ({
        ...{ id: loggedId(agent, id), time, usage, model: modelOf(agent, model) },
        price: model ? await listPrice({ id: model, vendor: null }, time) : null,
      })),
    ),
  );
}
