import type { Check, Plan } from "../case/plan";
import { InputError } from "../input-error";
import type { Registry, Work } from "./verifier";

/** What code is given as `output`: text, or the value that a transform made of it. */
export type Output = { value: unknown; error?: undefined } | { error: string };

/** The verifiers that run code, which only the command line has. */
export const languages: readonly string[] = ["javascript", "python"];

export const onlyFromFile =
  "runs code, so it works only in a file that `crosscheck suite run` reads on your own machine";

/** Refuses a transform that could not run here. */
export function requireTransform(code: string | null | undefined, verifiers: Registry): void {
  if (typeof code !== "string") return;
  const runner = verifiers.find(({ transform }) => transform);
  if (!runner) throw new InputError(`A transform ${onlyFromFile}.`);
  const problem = runner.options.safeParse({ code }).error?.issues[0]?.message;
  if (problem) throw new InputError(`The transform is invalid. ${problem}`);
}

export async function runTransform(
  code: string,
  output: unknown,
  work: Work,
  verifiers: Registry,
): Promise<Output> {
  const runner = verifiers.find(({ transform }) => transform);
  if (!runner?.transform) return { error: "transforms do not run here" };
  try {
    const value = await runner.transform(code, output, work);
    return value === undefined || value === null ? { error: "the transform returned nothing" } : { value };
  } catch (error) {
    return { error: `the transform failed (${error instanceof Error ? error.message : String(error)})` };
  }
}

/** What a check reads in place of the deliverable. Null where it reads that. */
export async function subjectOf(check: Check, work: Work, verifiers: Registry): Promise<Output | null> {
  const output = work.transformed ?? { value: work.raw ?? work.reply };
  if (output.error !== undefined) return output;
  if (check.transform !== undefined) return runTransform(check.transform, output.value, work, verifiers);
  return check.raw ? output : null;
}

/** The part of a draft that keeps its reply as it came, for a plan that reads it so. */
export function keptRaw(plan: Plan, raw: string): { raw?: string } {
  const isRead = plan.transform ?? plan.checks.some(({ raw, transform }) => raw || transform);
  return isRead ? { raw } : {};
}
