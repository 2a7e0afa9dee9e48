import type { Plan } from "../case/plan";
import type { Finding } from "./finding";
import type { Verification } from "./run-checks";

/** Completes a verification that was stopped: what it had found stands, and the other checks are inconclusive. */
export function cutShort({ checks }: Plan, soFar: Verification | undefined, why: string): Verification {
  const { findings = [], claims = [] } = soFar ?? {};
  const done = new Set(findings.map(({ check }) => check));
  const left = checks.flatMap(({ verifier, asked, file, test }, check): Finding[] =>
    done.has(check)
      ? []
      : [
          {
            verifier,
            check,
            status: "inconclusive",
            expected: null,
            observed: null,
            message: `Could not check for ${asked}: ${why}`,
            measured: null,
            repair: null,
            file: file ?? null,
            range: null,
            ...(test && { test: true }),
          },
        ],
  );
  return { findings: [...findings, ...left], claims };
}
