import { type ScriptedReply, startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { replies } from "../bench/rig/workload";
import { lasting } from "./lasting";
import { seeded } from "./seeded";

export interface Seen {
  /** The number in the run's task. */
  shop: number;
  role: "producer" | "judge";
  /** Counts the requests from 1. It is the reply's `outputTokens`, which ties a ledger row to its request. */
  serial: number;
  fault: string | null;
}

/** A scripted Ollama that keeps its own account of what it was asked. */
export interface Witness {
  url: string;
  seen: Seen[];
  /** The share of requests that meet one of the faults, in turn. */
  faultShare: number;
  /** While this is true, every request gets 429 with no `Retry-After`. */
  busy: boolean;
  /** While this is pending, no request is answered. */
  held: Promise<void> | null;
  /** How many requests `held` is keeping. */
  waiting: number;
  close(): Promise<void>;
}

export const faults: Record<string, ScriptedReply> = {
  "silent from the start": { ending: "hang" },
  "silent in mid-reply": { text: "Here are", ending: "hang" },
  dropped: { text: "Here are", ending: "drop" },
  "429": { status: 429, retryAfter: "1" },
  "500": { status: 500 },
};

export async function startWitness(): Promise<Witness> {
  const random = seeded(1);
  const names = Object.keys(faults);
  let faulted = 0;
  const model = (role: Seen["role"]) => ({
    async reply({ messages }: { messages: { content: string }[] }): Promise<ScriptedReply> {
      const shop = Number(/shop S(\d+)/.exec(JSON.stringify(messages))?.[1]);
      const fault = random() < witness.faultShare ? (names[faulted++ % names.length] ?? null) : null;
      const { busy } = witness;
      const serial = witness.seen.length + 1;
      witness.seen.push({ shop, role, serial, fault: busy ? "busy" : fault });
      // Replies of uneven length let a kill find calls at every stage.
      await lasting(random() * 60);
      witness.waiting++;
      await witness.held;
      witness.waiting--;
      if (busy) return { status: 429 };
      return faults[fault ?? ""] ?? { ...replies[role], outputTokens: serial };
    },
  });
  const { url, close } = await startScriptedOllama({
    models: { producer: model("producer"), judge: model("judge") },
  });
  const witness: Witness = { url, close, seen: [], faultShare: 0, busy: false, held: null, waiting: 0 };
  return witness;
}
