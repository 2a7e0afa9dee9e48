import type { Check, Plan } from "../case/plan";
import type { Finding } from "../verifiers/finding";
import type { Verdict } from "./run-event";
import { standingOf } from "./run-state";

export interface Weighing {
  /** The findings that the verdict goes by. The others are shown and decide nothing. */
  deciding: Finding[];
  /** Set where the plan has a `passAt` and tests to weigh. */
  mean: {
    /** A test that could not be told counts as 0. */
    score: number;
    /** Null while such tests could still turn it. */
    reached: boolean | null;
    /** Of the test with the lowest score. */
    weakest: Finding;
  } | null;
}

/** A case's own test. What covers a demand, or was told to the producer, must hold whatever the mean is. */
export function isWeighed({ test, origin, source }: Check): boolean {
  return test === true && origin === "user" && source === null;
}

/** Sums of tenths fall short of a round mark by this much. */
const rounding = 1e-9;

export function weighTests(
  { checks, passAt }: Pick<Plan, "checks" | "passAt">,
  findings: Finding[],
): Weighing {
  const weights = checks.map((check) => (isWeighed(check) ? (check.weight ?? 1) : null));
  const tests = weights.flatMap((weight, index) => {
    const own = findings.filter(({ check }) => check === index);
    const finding =
      own.find(({ status }) => status === "failed") ??
      own.find(({ status }) => status === "inconclusive") ??
      own[0];
    if (!weight || !finding) return [];
    const isOpen = finding.status === "inconclusive";
    return {
      weight,
      finding,
      isOpen,
      score: isOpen ? 0 : (finding.score ?? Number(finding.status !== "failed")),
    };
  });
  const [weakest] = tests.toSorted((a, b) => Number(a.isOpen) - Number(b.isOpen) || a.score - b.score);
  if (passAt === undefined || !weakest)
    return { deciding: findings.filter(({ check }) => weights[check] !== 0), mean: null };

  const meanWith = (ifOpen: number): number =>
    tests.reduce((sum, { weight, isOpen, score }) => sum + weight * (isOpen ? ifOpen : score), 0) /
    tests.reduce((sum, { weight }) => sum + weight, 0);
  const score = meanWith(0);
  const reached = score >= passAt - rounding ? true : meanWith(1) < passAt - rounding ? false : null;
  const deciding = findings.filter(({ check, status }) => {
    const weight = weights[check] ?? null;
    return weight === null || (weight > 0 && reached === null && status === "inconclusive");
  });
  return { deciding, mean: { score, reached, weakest: weakest.finding } };
}

/** What some of a draft's findings come to. A test's failure counts only where the verdict goes by it. */
export function weighedStanding(
  plan: Pick<Plan, "checks" | "passAt">,
  findings: Finding[],
  isAmong: (finding: Finding) => boolean = () => true,
): Verdict {
  const { deciding, mean } = weighTests(plan, findings);
  const isShort = mean?.reached === false;
  if (isShort && isAmong(mean.weakest)) return "failed";
  return standingOf({ verification: { findings: (isShort ? findings : deciding).filter(isAmong) } });
}

/** "The tests scored 0.67, and a pass needs 0.8". Rounding never carries the score over the mark. */
export function describeMean(score: number, passAt: number | undefined): string {
  return `The tests scored ${Math.floor((score + rounding) * 1000) / 1000}, and a pass needs ${passAt}`;
}
