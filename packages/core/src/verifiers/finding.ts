import { z } from "zod";
import { answerSchema, askSchema } from "../case/question";
import { rangeSchema } from "../text/range";

const findingStatusSchema = z.enum(["passed", "failed", "warning", "inconclusive"]);

export const findingSchema = z.object({
  verifier: z.string(),
  check: z.int().describe("Index of the plan's check that gave this finding."),
  status: findingStatusSchema,
  expected: z.unknown().describe("What was asked, in a shape that depends on the verifier."),
  observed: z.unknown().describe("What was measured. Null when nothing could be."),
  message: z.string(),
  measured: z.string().nullable().describe("`observed` in a few words."),
  repair: z.string().nullable().describe("What the producer is told to change."),
  file: z.string().nullable().describe("The file that `range` and `items` point into. Null for `output`."),
  range: rangeSchema.nullable(),
  score: z
    .number()
    .optional()
    .describe("What it adds to the mean for `passAt`, where that is not just 1 or 0."),
  test: z
    .literal(true)
    .optional()
    .describe("Set where it comes from a test or depends on one. No producer or judge is shown it."),
  ask: askSchema
    .optional()
    .describe(
      "What code cannot measure and leaves to a judge. The finding is inconclusive until one answers.",
    ),
  answers: z.array(answerSchema).optional().describe("What each judge said to `ask`."),
  subject: z
    .string()
    .optional()
    .describe("What the judge is asked about, where its check does not read the deliverable."),
  aboutClaims: z.literal(true).optional().describe("Set where it is about what the model said of its work."),
  hollow: z.literal(true).optional().describe("Set where a check was met by nothing, which earns no pass."),
  items: z.array(rangeSchema).optional().describe("Where each counted item stands."),
});

export type FindingStatus = z.infer<typeof findingStatusSchema>;
export type Finding = z.infer<typeof findingSchema>;
