import { z } from "zod";
import { excerpt, formatNumber, plural } from "../../text/format";
import type { Evidence, Observation, Verifier } from "../verifier";
import { findEquations } from "./find-equations";
import { assertionTest, keyOf } from "./is-asserted";
import { testEquation } from "./test-equation";

const mostFindings = 10;
const proseFile = /(?:\.(?:md|markdown|mdx|txt|tex|rst)|(?:^|\/)[^./]+)$/i;

export const arithmetic: Verifier<Record<string, never>> = {
  id: "arithmetic",
  title: "Arithmetic",
  summary: "Works out again the sums that the answer writes out.",
  options: z.strictObject({}),
  standing: true,
  // A missing file is the `file` check's to report.
  withoutDeliverable: true,
  describe: () => "no wrong arithmetic",
  verify: (evidence) => ({ findings: inspect(evidence) }),
};

function inspect(evidence: Evidence): Observation[] {
  const { deliverable, deliverablePath } = evidence;
  const equations =
    deliverablePath === null || proseFile.test(deliverablePath) ? findEquations(deliverable) : [];
  const tested = equations.flatMap((equation) => {
    const result = testEquation(equation);
    return result ? { equation, ...result } : [];
  });
  const right = tested.filter(({ holds }) => holds);
  // An answer that works a sum again and gets it right has taken the first try back.
  const corrected = new Map(right.map(({ equation }) => [keyOf(equation.left), equation.range[0]]));
  const isAsserted = right.length < tested.length ? assertionTest(evidence) : () => false;
  const wrong = tested.filter(
    ({ equation, holds, value }) =>
      !holds &&
      (corrected.get(keyOf(equation.left)) ?? 0) <= equation.range[0] &&
      isAsserted(equation, value),
  );
  if (wrong.length === 0) {
    const sums = plural(right.length, "calculation");
    const message =
      right.length > 0 ? `Worked out ${sums} again, with the same result` : "Found no arithmetic to work out";
    return [
      {
        status: "passed",
        message,
        observed: right.length,
        measured: right.length > 0 ? `${sums} right` : "no arithmetic",
      },
    ];
  }
  return wrong.slice(0, mostFindings).map(({ equation: { left, right, range }, value }) => {
    const written = excerpt(deliverable.text.slice(...range), 120);
    const sum = excerpt(deliverable.text.slice(range[0], left.at(-1)?.range[1]), 100);
    const expected = Number(value.toPrecision(Number.isInteger(value) ? 16 : 10));
    const result = formatNumber(expected) + (right.at(-1)?.kind === "%" ? "%" : "");
    return {
      status: "failed",
      expected,
      observed: written,
      measured: written,
      range,
      message: `Wrote "${written}", but ${sum} is ${result}`,
      repair: `You wrote "${written}", but ${sum} is ${result}. Correct it, and all that follows from it.`,
    };
  });
}
