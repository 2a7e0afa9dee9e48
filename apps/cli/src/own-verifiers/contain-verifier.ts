import { inTime } from "@crosscheck/core/in-time";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { rangeSchema } from "@crosscheck/core/text/range";
import { findingSchema } from "@crosscheck/core/verifiers/finding";
import type { Demand, Evidence, Outcome, Verifier } from "@crosscheck/core/verifiers/verifier";
import type { ThreadPool } from "@crosscheck/server/platform/threads/threads";
import { z } from "zod";
import { shareWorkspace } from "./remote-workspace";
import type { SentEvidence } from "./verifier-thread";

const demandsSchema = z.array(
  z.object({
    options: z.record(z.string(), z.json()),
    range: rangeSchema,
    repeats: z.array(rangeSchema).optional(),
  }),
);

const outcomeSchema = z.object({
  findings: z.array(
    findingSchema
      .pick({ measured: true, repair: true, file: true, range: true, items: true, hollow: true, score: true })
      .partial()
      .extend({
        status: findingSchema.shape.status,
        message: z.string(),
        expected: z.json().optional(),
        observed: z.json().optional(),
      }),
  ),
});

/** In place of a check's options, where the verifier broke while it read the task. */
const brokeSchema = z.strictObject({ brokeWhileReading: z.string() });

/**
 * A user's verifier, such that whatever it throws, returns or never returns makes only its own check inconclusive.
 * It verifies in one of `threads`. Planning cannot wait for a thread, so it reads here, under a time limit.
 */
export function containVerifier(own: Verifier, threads: ThreadPool, readingMs = 2_000): Verifier {
  const { id, title, summary, options, standing, exact, withoutDeliverable, failure, read } = own;
  return {
    ...{ id, title, summary, options, standing, exact, withoutDeliverable, failure },
    read:
      read &&
      ((task): Demand<unknown>[] => {
        try {
          return parseInput(
            demandsSchema,
            inTime(readingMs, () => read(task)),
            "`read` gave no list of demands",
          );
        } catch (error) {
          return [{ options: { brokeWhileReading: messageOf(error) }, range: [0, 0] }];
        }
      }),
    describe(given) {
      try {
        return brokeSchema.safeParse(given).success
          ? title
          : z.string().parse(inTime(readingMs, () => own.describe(given)));
      } catch {
        return title;
      }
    },
    async verify(evidence, given): Promise<Outcome> {
      const broke = brokeSchema.safeParse(given).data;
      if (broke) throw new Error(broke.brokeWhileReading);
      const sent = plainData(evidence);
      const outcome = await threads.run("verify", [id, sent, given], {
        transfer: sent.workspace ? [sent.workspace] : [],
      });
      return parseInput(outcomeSchema, outcome, "`verify` gave no {findings: [{status, message}]}");
    },
  };
}

function plainData({ reply, deliverable, workspace, verifiers: _, ...rest }: Evidence): SentEvidence {
  return {
    ...rest,
    reply: reply.text,
    deliverable: deliverable.text,
    workspace: workspace && shareWorkspace(workspace),
  };
}

function messageOf(error: unknown): string {
  return z.object({ message: z.string() }).safeParse(error).data?.message ?? String(error);
}
