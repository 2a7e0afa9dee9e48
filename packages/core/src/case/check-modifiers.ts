import { z } from "zod";
import { limits } from "../limits";

const weightRule = "Give a weight from 0 to 1,000,000.";
const passAtRule = "Give a passAt from 0 to 1.";

export const weightSchema = z
  .number(weightRule)
  .min(0, weightRule)
  .max(1_000_000, weightRule)
  .describe("Its share in the mean that `passAt` is held against. By default 1. With 0 it never fails.");

export const passAtSchema = z
  .number(passAtRule)
  .min(0, passAtRule)
  .max(1, passAtRule)
  .describe("The weighted mean of its tests' scores that a pass needs. Without it, every test must pass.");

export const transformSchema = z
  .string()
  .max(limits.task)
  .regex(/\S/, "The transform is empty.")
  .describe("JavaScript or `file://path` that turns `output` into what is checked. Only in a suite file.");

/** What any check can be given, whatever its verifier. */
export const checkModifiers = {
  not: z.boolean().optional().describe("True passes where the check would fail, and the reverse."),
  weight: weightSchema.optional(),
  raw: z
    .boolean()
    .optional()
    .describe("True reads the reply as it came, with its spaces and any thinking that is written in it."),
  transform: transformSchema.optional(),
};

export type Modifiers = z.infer<z.ZodObject<typeof checkModifiers>>;

/** Those that are set, and none that only says the default. */
export function modifiersOf({ not, weight, raw, transform }: Modifiers): Modifiers {
  return {
    ...(not && { not }),
    ...(weight !== undefined && { weight }),
    ...(raw && { raw }),
    ...(transform !== undefined && { transform }),
  };
}

/** Whether a check says what its verifier says of the deliverable, so that other checks can go by it. */
export function isDirect({ not, raw, transform }: Modifiers): boolean {
  return !not && !raw && transform === undefined;
}

/** Whether a given check takes the place of all that its verifier reads from the task. */
export function replacesRead(check: Modifiers & { add?: boolean; demand?: string }): boolean {
  return check.demand === undefined && !check.add && check.weight === undefined && isDirect(check);
}
