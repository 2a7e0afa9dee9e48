import { checkSchema, type Plan, planSchema } from "@crosscheck/core/case/plan";
import { limits } from "@crosscheck/core/limits";
import { z } from "zod";

/** A specification's plan, or the one that a planner made of it. */
export const recordedPlanSchema: z.ZodType<Plan> = planSchema.extend({
  checks: z.array(checkSchema).max(limits.checks),
});
