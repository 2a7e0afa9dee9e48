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
