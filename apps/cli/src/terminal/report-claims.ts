import type { Run } from "@crosscheck/core/run/run";
import { excerpt } from "@crosscheck/core/text/format";
import { colours, paintAs } from "./colours";
import { printable } from "./printable";

export function claimsOfSuccess({ claims, transcript }: Run): Run["claims"] {
  return claims.filter(
    ({ kind }) => kind === "check" || kind === "action" || (kind === "file" && transcript),
  );
}

/** Each claim about the work with its standing, and the evidence with its step, counted from 1. */
export function reportClaims(claims: Run["claims"]): string[] {
  const entries = claims.map(({ standing, holds, said, measured, step }) => {
    const status = holds === null ? "inconclusive" : holds ? "passed" : "failed";
    const evidence = `${step === undefined ? "" : `step ${step + 1}: `}${measured ?? ""}`;
    return [
      `  ${paintAs(status, standing.padEnd(12))} ${printable(excerpt(said, 100))}`,
      `  ${" ".repeat(12)} ${colours.dim(printable(evidence))}`,
    ].join("\n");
  });
  // One sentence may make several claims, for which the evidence is the same.
  return [...new Set(entries)];
}
