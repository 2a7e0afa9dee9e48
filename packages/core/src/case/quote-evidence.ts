import { z } from "zod";
import { rangeSchema } from "../text/range";

export const evidenceSchema = z.object({
  quote: z.string(),
  evidence: z
    .enum(["found", "invented", "none"])
    .describe("Whether code found the quote in the draft. `none`: the judge quoted nothing of substance."),
  file: z.string().nullable().describe("The file that `range` points into. Null for `output`."),
  range: rangeSchema.nullable().describe("Where the quote stands. Null unless it was found."),
});

export type QuoteEvidence = z.infer<typeof evidenceSchema>;
