import { verifyCase } from "@crosscheck/core";
import type { GivenCase } from "@crosscheck/core/case/case";
import { expectedSchema } from "@crosscheck/core/case/expected";
import { runCase } from "@crosscheck/core/run/run-case";
import { makeRunSpec, settingsSchema } from "@crosscheck/core/run/run-spec";
import { inPieces, scriptedModel } from "@crosscheck/core/testing/scripted-model";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { z } from "zod";
import { readRows } from "./corpus";
import { type Figure, tally } from "./figure";
import { readTranscripts } from "./labelled-transcripts";
import { targets } from "./targets";

const answered = z.object({ prompt: z.string(), response: z.string(), expected: expectedSchema.optional() });
const paired = z.object({ prompt: z.string(), a: z.string(), b: z.string() });
const sets = ["item-counts", "ifeval", "other-languages", "gsm8k", "file-claims", "placeholders"];

type Answer = GivenCase & { output: string };

async function readAnswers(folder: string): Promise<Answer[]> {
  const rows = await Promise.all(sets.map((set) => readRows(folder, set, answered)));
  const pairs = await readRows(folder, "llmbar", paired);
  const transcripts = await readTranscripts(folder, "transcripts");
  return [
    ...rows.flat().map(({ prompt, response, expected }) => ({ task: prompt, output: response, expected })),
    ...pairs.flatMap(({ prompt, a, b }) => [a, b].map((output) => ({ task: prompt, output }))),
    ...transcripts.map(({ messages }) => ({
      messages: messages.slice(0, -1),
      output: z.string().parse(messages.at(-1)?.content),
    })),
  ];
}

/** Has a producer write the answer in pieces of a token's size, and tells whether the pipeline stopped it. */
async function isStopped({ output, ...asked }: Answer): Promise<boolean> {
  const producer = inPieces(scriptedModel("test/replay", [output]));
  const choices = { producer: producer.info.id, judge: null, settings: settingsSchema.parse({}) };
  const drafted = new AbortController();
  const { state } = await runCase(makeRunSpec(asked, choices, builtInVerifiers), {
    verifiers: builtInVerifiers,
    openModel: async () => producer,
    signal: drafted.signal,
    onEvent: ({ type }) => (type === "drafted" ? drafted.abort() : undefined),
  });
  const [draft] = state.drafts;
  if (!draft) throw new Error(`An answer could not be replayed: ${state.fault?.message}`);
  return draft.stop === "runaway";
}

export async function replayStreams(folder: string): Promise<Figure[]> {
  const stopped = { passed: [] as boolean[], inconclusive: [] as boolean[], failed: [] as boolean[] };
  for (const answer of await readAnswers(folder)) {
    const { verdict } = await verifyCase(answer);
    if (verdict) stopped[verdict].push(await isStopped(answer));
  }
  return [
    { ...targets.passedStopped, ...tally(stopped.passed) },
    { ...targets.inconclusiveStopped, ...tally(stopped.inconclusive) },
    { ...targets.failedStopped, ...tally(stopped.failed) },
  ];
}
