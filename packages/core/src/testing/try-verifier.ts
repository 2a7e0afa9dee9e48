import type { Case } from "../case/case";
import { makePlan } from "../planner/make-plan";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import type { Finding } from "../verifiers/finding";
import { checkOutput } from "./check-output";

/** What one verifier reads from a task, in words. */
export function askedOf(verifier: string, task: string): string[] {
  return makePlan({ task }, builtInVerifiers).checks.flatMap((check) =>
    check.verifier === verifier ? check.asked : [],
  );
}

/** One verifier's most telling finding on an output, with the text that it points at. */
export async function findingOf(
  verifier: string,
  options: object,
  output: string,
  rest: Partial<Case> = {},
): Promise<Finding & { at: string | null }> {
  const checks = [{ verifier, options: { ...options } }];
  const { findings } = await checkOutput({ task: "Do the work.", output, checks, ...rest });
  const own = findings.filter((finding) => finding.verifier === verifier);
  const finding = own.find(({ status }) => status !== "passed") ?? own[0];
  if (!finding) throw new Error(`${verifier} gave no finding.`);
  return { ...finding, at: finding.range && output.slice(...finding.range) };
}
