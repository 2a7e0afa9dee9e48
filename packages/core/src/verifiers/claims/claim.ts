import { z } from "zod";
import { rangeSchema } from "../../text/range";

export const claimSchema = z.object({
  kind: z.enum(["file", "count", "length", "tokens", "quality"]),
  claimed: z
    .union([z.string(), z.number()])
    .nullable()
    .describe("The path as written, the number, or the words."),
  observed: z.union([z.string(), z.number()]).nullable(),
  holds: z.boolean().nullable().describe("Null where nothing could be measured."),
  said: z.string().describe("The model's own words."),
  measured: z.string().nullable().describe("`observed` in a few words."),
  range: rangeSchema.describe("Where in `output` the model said it."),
  check: z.int().nullable().describe("Index of the plan's check that this claim is about, if any."),
});

export type Claim = z.infer<typeof claimSchema>;
