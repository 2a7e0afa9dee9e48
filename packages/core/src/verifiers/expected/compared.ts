import { z } from "zod";
import type { Finding } from "../finding";

/** The `expected` of this verifier's findings. */
const comparedSchema = z.object({
  compare: z.string(),
  /** The answers that will do, in words. */
  asked: z.string(),
  /** Set where the answer is one of several known labels. */
  label: z.string().optional(),
});

export type Compared = z.infer<typeof comparedSchema>;

export function comparedIn({ expected }: Pick<Finding, "expected">): Compared | undefined {
  return typeof expected === "object" && expected && "compare" in expected
    ? comparedSchema.safeParse(expected).data
    : undefined;
}

export interface LabelPair {
  expected: string;
  /** Null where the answer settles on no label. */
  given: string | null;
}

export function labelPairOf(finding: Pick<Finding, "expected" | "observed">): LabelPair | undefined {
  const label = comparedIn(finding)?.label;
  if (label === undefined) return undefined;
  return { expected: label, given: typeof finding.observed === "string" ? finding.observed : null };
}
