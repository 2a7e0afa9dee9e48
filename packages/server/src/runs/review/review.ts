import { overturns } from "@crosscheck/core/reviews/outcome";
import type { Verdict } from "@crosscheck/core/run/run-event";
import type { Prisma } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { z } from "zod";

export const outcomeSchema = z.enum(["good", "bad"], 'The outcome must be "good" or "bad".');

export const noteSchema = z
  .string()
  .trim()
  .max(20_000, "The note is longer than the limit of 20,000 characters.")
  .overwrite(storable);

export const wrongSchema = z
  .string()
  .regex(
    /^(?:unchecked|(?:verifier|criterion):[\w-]{1,60})$/,
    'Name what was wrong as "verifier:ID", "criterion:ID" or "unchecked".',
  )
  .describe(
    "What an overturning decision blames: `verifier:ID`, `criterion:ID`, or `unchecked` for a fault that nothing looks for.",
  );

export const decisionIdSchema = z.int("Name the decision by its id.");

export const reviewSchema = z.object({
  id: decisionIdSchema,
  outcome: outcomeSchema,
  overturns: z.boolean().describe("Whether the outcome contradicts the verdict, which stays as it is."),
  note: z.string(),
  expected: z.string().optional().describe("The right answer, where the reviewer wrote one."),
  wrong: z.string().nullable(),
  sendBack: z.boolean(),
  blind: z.boolean().describe("Decided without sight of the verdict."),
  author: z.string(),
  createdAt: z.iso.datetime(),
});

export type Review = z.infer<typeof reviewSchema>;

export const withAuthor = {
  include: { author: { select: { name: true } } },
  orderBy: { id: "asc" },
} as const;

export type StepRow = Prisma.ReviewGetPayload<typeof withAuthor>;

/** The decision that stands after these steps, with any reason that was given for it later. */
export function standingReview(verdict: Verdict, steps: StepRow[]): Review | null {
  let review = null as Review | null;
  for (const { id, action, outcome, note, expected, wrong, sendBack, blind, author, createdAt } of steps) {
    if (action === "reopened") review = null;
    if (action === "explained" && review) {
      const added = author.name === review.author ? note : `${author.name} adds: ${note}`;
      review = { ...review, note: [...new Set([review.note, added])].filter(Boolean).join("\n\n"), wrong };
    }
    if (action === "decided" && outcome) {
      review = {
        id,
        outcome,
        overturns: overturns(outcome, verdict),
        note,
        ...(expected && { expected }),
        wrong,
        sendBack,
        blind,
        author: author.name,
        createdAt: createdAt.toISOString(),
      };
    }
  }
  return review;
}
