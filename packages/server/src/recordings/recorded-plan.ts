import { checkSchema, type Plan, planSchema } from "@crosscheck/core/case/plan";
import { limits } from "@crosscheck/core/limits";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { z } from "zod";

/** The server runs these checks when the run is sent back or checked again. */
const soundCheckSchema = checkSchema.refine(
  ({ verifier, options }) =>
    builtInVerifiers.find(({ id }) => id === verifier)?.options.safeParse(options).success ?? true,
  "The check's options are not valid.",
);

/** A specification's plan, or the one that a planner made of it. */
export const recordedPlanSchema: z.ZodType<Plan> = planSchema.extend({
  checks: z.array(soundCheckSchema).max(limits.checks),
});
