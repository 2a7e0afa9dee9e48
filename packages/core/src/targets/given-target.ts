import { z } from "zod";
import { caseSchema } from "../case/case";
import { workspacePath } from "../case/workspace-path";
import type { CallEvent } from "../ledger/call-events";
import { costOf, hourWritesIn } from "../ledger/price";
import type { PriceBook } from "../ledger/price-book";
import { givenUsageSchema, readGivenUsage } from "../ledger/read-given-usage";
import { limits } from "../limits";
import { unknownUsage } from "../models/model";
import { separateAnswer } from "../text/separate-answer";
import { keptRaw } from "../verifiers/check-subject";
import { type Draft, draftSchema } from "./draft";
import { filesOf } from "./draft-files";
import type { Brief, Target } from "./target";

export const givenOutputSchema = draftSchema.pick({ usage: true, transcript: true, context: true }).extend({
  output: z.string().max(limits.output),
  /** Null when the case has no `files`. */
  files: caseSchema.shape.files.unwrap(),
  /** The case's usage object, which may count a cache and thinking too. */
  rawUsage: givenUsageSchema.optional(),
  /** For a stored draft: why it stopped, and which files the pipeline saved for it. */
  stored: draftSchema
    .pick({ stop: true, stopReason: true })
    .extend({ pipelineFiles: z.array(z.string()) })
    .optional(),
});

export type GivenOutput = z.infer<typeof givenOutputSchema>;

/** An output made elsewhere. `maker` is the model that made it, if that is known. */
export function givenTarget(given: GivenOutput, maker: string | null): Target {
  return {
    ready: true,
    revises: false,
    // The maker need not be installed.
    identify: async (open, signal) =>
      maker === null ? null : ((await open(maker, signal).catch(() => null))?.info ?? null),
    async *draft(_, { spec, state, priceOf }) {
      if (!spec.spending?.usageBooked) yield* await givenCall(given, maker, state.calls.length + 1, priceOf);
      return adoptDraft(given, spec);
    },
    files: (draft, { outsideFiles = null }) => (given.files ? filesOf(draft) : outsideFiles),
  };
}

export function adoptDraft(
  { output, files, usage, stored, transcript, context }: GivenOutput,
  brief: Brief,
): Draft {
  const { answer, thinking } = separateAnswer(output, brief);
  return {
    number: 1,
    stage: "given",
    reply: answer,
    ...keptRaw(brief.plan, output),
    thinking,
    stop: stored?.stop ?? null,
    ...(stored?.stopReason && { stopReason: stored.stopReason }),
    usage,
    files: Object.entries(files ?? {}).map(([path, content]) => ({
      path: workspacePath(path),
      content,
      writtenBy: !stored ? "outside" : stored.pipelineFiles.includes(path) ? "pipeline" : "model",
    })),
    ...(transcript && { transcript }),
    ...(context && { context }),
  };
}

/** The call that made a given output, as far as its case tells. None when the case gives no count. */
export async function givenCall(
  { usage: counts, rawUsage }: GivenOutput,
  maker: string | null,
  number: number,
  priceOf: PriceBook,
): Promise<CallEvent[]> {
  const { inputTokens, outputTokens } = counts;
  const usage = rawUsage ? readGivenUsage(rawUsage) : { ...unknownUsage, inputTokens, outputTokens };
  if ((usage.inputTokens ?? usage.outputTokens) === null) return [];
  const model = maker ?? "client/unnamed";
  const price = await priceOf({ id: model });
  const end = {
    usage,
    rawUsage: rawUsage ?? null,
    costUsd: costOf({ ...usage, ...hourWritesIn(rawUsage) }, price),
    durationMs: null,
  };
  return [
    {
      type: "call-started",
      call: { number, role: "producer", stage: "produce", draft: 1, model, source: "client", price },
    },
    { type: "call-ended", call: { number, status: "completed", ...end, error: null } },
  ];
}
