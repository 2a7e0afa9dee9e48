import { formatNumber, plural } from "../text/format";
import type { Comparison } from "./comparison";
import { formatShare } from "./format-estimate";

/** A comparison in one plain sentence. */
export function describeComparison({
  cases,
  otherTasks,
  unchecked,
  passRate,
  score,
  sameJudging,
}: Omit<Comparison, "sentence">): string {
  const open =
    unchecked.baseline + unchecked.candidate > 0
      ? `; the candidate has ${plural(unchecked.candidate, "unchecked run")} and the baseline ${formatNumber(unchecked.baseline)}`
      : "";
  const strangers =
    otherTasks > 0 ? `; ${plural(otherTasks, "id names", "ids name")} different tasks on the two sides` : "";
  if (!passRate)
    return `There is nothing to compare: no case has passed or failed on both sides${strangers}${open}.`;
  const paired = plural(cases.fixed + cases.broken + cases.unchanged, "case");
  const rates = `the candidate passes ${formatShare(passRate.candidate.value)} against ${formatShare(passRate.baseline.value)}`;
  const changes = `with ${formatNumber(cases.fixed)} fixed and ${formatNumber(cases.broken)} broken of ${paired}`;
  const scored = score && score.direction !== "unclear" ? score : null;
  const opening = {
    better: "Clearly better in pass rate",
    worse: "Clearly worse in pass rate",
    unclear: scored ? "There is no clear difference in pass rate" : "There is no clear difference",
  }[passRate.direction];
  const scores = scored
    ? `, ${scored.direction === passRate.direction ? "and" : "but"} it scores clearly ${describeScores(scored)}`
    : "";
  const leftOut =
    cases.unpaired > 0
      ? `; this leaves out ${plural(cases.unpaired, "case")} without a pass or a fail on both sides`
      : "";
  const caveat = sameJudging ? "" : ", though the two were not judged alike";
  return `${opening}: ${rates}, ${changes}${scores}${caveat}${leftOut}${strangers}${open}.`;
}

/** The same for the first drafts, in short. Null where they cannot be compared. */
export function describeFirstDrafts({ firstPassRate: rates }: Comparison): string | null {
  if (!rates) return null;
  const finding = rates.direction === "unclear" ? "no clear difference" : `clearly ${rates.direction}`;
  return `First drafts pass ${formatShare(rates.candidate.value)} against ${formatShare(rates.baseline.value)}: ${finding}.`;
}

/** What a referee's scores of both sides come to. */
export function describeRefereeing(score: Comparison["score"]): string {
  if (!score) return "The referee has scored no case on both sides.";
  const cases = plural(score.cases, "case");
  return score.direction === "unclear"
    ? `The referee finds no clear difference: ${score.candidate.toFixed(2)} against ${score.baseline.toFixed(2)} over ${cases}.`
    : `The referee scores the candidate clearly ${describeScores(score)} over ${cases}.`;
}

function describeScores({ direction, baseline, candidate }: NonNullable<Comparison["score"]>): string {
  return `${direction === "better" ? "higher" : "lower"} (${candidate.toFixed(2)} against ${baseline.toFixed(2)})`;
}
