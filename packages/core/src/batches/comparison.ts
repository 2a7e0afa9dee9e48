import { z } from "zod";
import { estimateSchema, intervalSchema } from "./summarize-batch";

export const changeSchema = z.enum(["fixed", "broken", "unchanged"]);

const directionSchema = z.enum(["better", "worse", "unclear"]).describe("Of the candidate.");

const ratesSchema = z.object({
  baseline: estimateSchema,
  candidate: estimateSchema,
  difference: estimateSchema,
  p: z.number().describe("The exact two-sided sign test of fixed against broken cases."),
  direction: directionSchema,
});

export const comparisonSchema = z.object({
  sentence: z.string(),
  cases: z.object({
    fixed: z.int().describe("Passed in a larger share of their runs than in the baseline."),
    broken: z.int(),
    unchanged: z.int(),
    unpaired: z.int().describe("Left out, for want of a passed or failed run on both sides."),
  }),
  otherTasks: z.int().describe("Of the unpaired, the ids that name a different task on each side."),
  unchecked: z
    .object({ baseline: z.int(), candidate: z.int() })
    .describe("Each side's unchecked runs, which neither fix nor break a case."),
  passRate: ratesSchema
    .nullable()
    .describe("Over the paired cases, without inconclusive and unchecked runs. Null when no case is paired."),
  firstPassRate: ratesSchema
    .nullable()
    .describe("The same for the first drafts. Null too where a side's are unknown."),
  score: z
    .object({
      cases: z.int(),
      baseline: z.number(),
      candidate: z.number(),
      difference: z.number(),
      interval: intervalSchema.nullable(),
      p: z.number().describe("The exact two-sided sign test of higher against lower scores."),
      direction: directionSchema,
    })
    .nullable()
    .describe("Over the cases that one judge scored by one rubric version on both sides."),
  sameJudging: z.boolean().describe("False when a paired case had another judge or rubric on each side."),
});

export type Change = z.infer<typeof changeSchema>;
export type Direction = z.infer<typeof directionSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
