import { excerpt } from "@crosscheck/core/text/format";
import type { Observation } from "@crosscheck/core/verifiers/verifier";
import { z } from "zod";

const gradeSchema = z.object({
  pass: z.boolean(),
  score: z.number().nullish(),
  reason: z.string().nullish(),
});

/** What a user's function returned, as a finding. A number passes from the threshold on, or else above 0. */
export function readResult(result: unknown, threshold: number | undefined, name: string): Observation {
  const measured = excerpt(JSON.stringify(result) ?? "nothing", 100);
  const found = { observed: result, measured, message: `${name} returned ${measured}` };
  const status = (passes: boolean): Observation["status"] => (passes ? "passed" : "failed");
  if (typeof result === "boolean") return { ...found, status: status(result) };
  if (typeof result === "number") {
    const passes = threshold === undefined ? result > 0 : result >= threshold;
    const needed = passes ? "" : `, and a pass needs ${threshold ?? "more than 0"}`;
    return { ...found, status: status(passes), score: result, message: found.message + needed };
  }
  const { data } = gradeSchema.safeParse(result);
  if (!data) {
    const message = `${found.message}, and not true, false, a number or {pass, score, reason}`;
    return { measured, status: "inconclusive", message };
  }
  const { pass, score, reason } = data;
  const said = reason?.trim() ? excerpt(reason, 500) : `pass: ${pass}`;
  return {
    status: status(pass),
    observed: score ?? pass,
    score: score ?? undefined,
    measured: excerpt(said, 100),
    message: `${name} says: ${said}`,
  };
}

/** Python's results may also be text, `pass_` stands for its keyword, and the threshold holds for a grade too. */
export function fromPython(result: unknown, threshold: number | undefined): unknown {
  let value = result;
  try {
    if (typeof result === "string") value = JSON.parse(/^\s*\{/.test(result) ? result : result.toLowerCase());
  } catch {
    return result;
  }
  if (typeof value !== "object" || value === null) return value;
  const { data } = gradeSchema.safeParse("pass_" in value ? { ...value, pass: value.pass_ } : value);
  if (!data || threshold === undefined || (data.score ?? threshold) >= threshold) return data ?? value;
  return { ...data, pass: false, reason: `${data.reason ?? ""} (${data.score} is below ${threshold})` };
}
