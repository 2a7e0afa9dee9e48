import { z } from "zod";
import { rangeSchema } from "../../text/range";

export const standingSchema = z.enum(["backed", "contradicted", "unbacked", "stale", "unmeasured"]);

export const claimSchema = z.object({
  kind: z.enum(["file", "count", "length", "tokens", "quality", "check", "action"]),
  claimed: z
    .union([z.string(), z.number()])
    .nullable()
    .describe("The path as written, the number, or the words."),
  observed: z.union([z.string(), z.number()]).nullable(),
  standing: standingSchema.describe("What the evidence makes of it."),
  holds: z.boolean().nullable().describe("True where it is `backed`, and null where it is `unmeasured`."),
  said: z.string().describe("The model's own words."),
  measured: z.string().nullable().describe("`observed` in a few words, or the evidence in a sentence."),
  range: rangeSchema.describe("Where in `output` the model said it."),
  check: z.int().nullable().describe("Index of the plan's check that this claim is about, if any."),
  step: z.int().min(0).optional().describe("Index of the step of the run's `transcript` that shows it."),
});

/** As a verifier gives it and an event holds it: `holds` may stand for the standing. */
export const reportedClaimSchema = claimSchema.partial({ standing: true });

export type Standing = z.infer<typeof standingSchema>;
export type Claim = z.infer<typeof claimSchema>;
export type ReportedClaim = z.infer<typeof reportedClaimSchema>;

export function withStanding(claim: ReportedClaim): Claim {
  const implied = claim.holds === null ? "unmeasured" : claim.holds ? "backed" : "contradicted";
  return { ...claim, standing: claim.standing ?? implied };
}
