import { setTimeout as sleep } from "node:timers/promises";
import { gradesOf, listOf } from "@crosscheck/core/testing/scripted-model";
import type { ScriptedReply } from "@crosscheck/providers/testing/scripted-ollama";
import type { Batch } from "@crosscheck/server/batches/get-batch";
import type { Site } from "./site";

export const pair = { producer: "ollama/producer", judge: "ollama/judge" } as const;

/** With these a run passes after one call of each model. */
export const replies: Record<keyof typeof pair, ScriptedReply> = {
  producer: {
    text: `Here are 5 fruits:\n\n${listOf(5, "keep well in a cool room, sell steadily through the year and need little care on the shelf")}`,
    inputTokens: 50,
    outputTokens: 200,
  },
  judge: { text: gradesOf(9), inputTokens: 900, outputTokens: 150 },
};

/** The rules read all of it, so no planner is asked. */
export const taskOf = (number: number): string => `List 5 fruits for shop S${number}.`;

/** The body of `POST /api/v1/batches`. No two tasks are the same, so nothing can be answered from a cache. */
export function batchOf(size: number, first = 0): object {
  return { ...pair, cases: Array.from({ length: size }, (_, index) => ({ task: taskOf(first + index) })) };
}

/** Asks as a client would. A request that fails is asked again, since the server may be restarting. */
export async function untilEnded(site: Site, id: string, everyMilliseconds: number): Promise<Batch> {
  for (;;) {
    const batch = await site.json<Batch>(`/api/v1/batches/${id}`).catch(() => null);
    if (batch?.counts.pending === 0) return batch;
    await sleep(everyMilliseconds);
  }
}
