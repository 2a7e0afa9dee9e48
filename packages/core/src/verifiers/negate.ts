import type { Observation, Verifier } from "./verifier";

/** What a check asks for, in words. */
export function describeCheck(verifier: Verifier, options: unknown, not = false): string {
  if (!not) return verifier.describe(options);
  return verifier.describeNot?.(options) ?? `anything but ${verifier.describe(options)}`;
}

/** A check's findings under `not`. One fault is enough to pass, and what could not be told still cannot. */
export function negate(found: Observation[], asked: string): Observation[] {
  const failed = found.find(({ status }) => status === "failed");
  const unsure = found.filter(({ status }) => status === "inconclusive");
  const telling = failed ?? found[0];
  if (!telling || (!failed && unsure.length > 0)) return unsure;
  const { hollow: _, scoreIfNot, score, ...rest } = telling;
  const message = `Asked for ${asked}, gave ${telling.measured ?? (failed ? "something else" : "just that")}`;
  return [
    {
      ...rest,
      status: failed ? "passed" : "failed",
      message,
      repair: failed ? null : `${message}. Change that.`,
      score: scoreIfNot ?? score,
    },
  ];
}
