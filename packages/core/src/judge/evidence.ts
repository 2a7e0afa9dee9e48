import { demandKey, type PassMark, type Score, shortfall } from "./score";

/** The criteria for which the judge quoted words that are not in the draft. */
export function inventedFor({ criteria, required, demands = [] }: Score): string[] {
  const answers = demands.map(({ demand, evidence }) => ({ id: demandKey(demand), evidence }));
  return [...criteria, ...required, ...answers]
    .filter(({ evidence }) => evidence === "invented")
    .map(({ id }) => id);
}

/**
 * A pass needs real quotes for most of the rubric's weight, and no invented one for a required criterion or a demand.
 * A failure needs none: what is missing cannot be quoted.
 */
export function isUnsupportedPass(score: Score, mark: PassMark): boolean {
  const lead = score.criteria.reduce(
    (sum, { evidence, weight }) => sum + (evidence === "found" ? weight : -weight),
    0,
  );
  const falseYes = [...score.required, ...(score.demands ?? [])].some(
    ({ evidence }) => evidence === "invented",
  );
  return (lead < 1e-9 || falseYes) && shortfall(score, mark) === null;
}

/** Why the judge should be asked once more, or null. `unquoted`: it said yes to a demand and quoted nothing. */
export function evidenceProblem(score: Score, mark: PassMark, unquoted = false): string | null {
  const invented = inventedFor(score);
  if (invented.length > 0) return `the draft does not contain what it quoted for ${invented.join(", ")}`;
  if (unquoted && shortfall(score, mark) === null) return "it said yes to a demand without quoting the draft";
  return isUnsupportedPass(score, mark) ? "it passed the draft without quoting it" : null;
}
