import { type Check, isSamePassage, type Plan, type PlannedDemand } from "../case/plan";
import type { QuoteEvidence } from "../case/quote-evidence";
import { isAboutClaims, pathOf } from "../case/stored-traits";
import type { Score } from "../judge/score";
import type { Claim } from "../verifiers/claims/claim";
import { comparedIn } from "../verifiers/expected/compared";
import type { Finding, FindingStatus } from "../verifiers/finding";
import type { Verification } from "../verifiers/run-checks";
import { describeUnsourced, type Unsourced } from "../verifiers/unsourced/find-unsourced";
import { isWeighed } from "./weigh-tests";

/** One line of the table of asked, model said and measured. */
export interface CompareRow {
  asked: string | null;
  /** The words of the task behind `asked`. */
  source: string | null;
  said: Claim[];
  /** What the answer settles on, beside an expected one. */
  gave?: string;
  measured: string;
  /** `noted` counts for nothing: a claim that nothing measures, a waived demand, or one yet to be judged. */
  status: FindingStatus | "noted" | "unchecked";
  /** The findings' messages, where they say more than the columns do. */
  notes: string[];
  /** The model that proposed the row's check. */
  planner?: string;
  /** The producer was not told of the row's check. */
  test?: true;
  /** Its share of the mean, where it has been given one or the plan has a `passAt`. */
  weight?: number;
  score?: number;
  /** What the judge quoted for its answer on the row's demand or question. */
  quoted?: QuoteEvidence;
}

/** What was found in one draft. A run is one. */
export interface Compared extends Verification {
  demands?: PlannedDemand[];
  judgement?: Score | null;
}

export interface Comparison {
  /** The checks with the claims about them, the demands without a check, other claims, and standing checks that found something. */
  rows: CompareRow[];
  /** The standing checks that passed, which need no row. */
  alsoPassed: string[];
}

const gravity: FindingStatus[] = ["failed", "inconclusive", "warning", "passed"];

const worstFirst = (findings: Finding[]): Finding[] =>
  findings.toSorted((a, b) => gravity.indexOf(a.status) - gravity.indexOf(b.status));

export function compareRows(
  plan: Pick<Plan, "checks" | "passAt">,
  { findings, claims, demands = [], judgement, unsourced = [] }: Compared,
): Comparison {
  // A finding about a claim is shown in the claim's row.
  const isAbout = (finding: Finding, claim: Claim): boolean =>
    isAboutClaims(finding) &&
    String(finding.range) === String(claim.range) &&
    // One sentence may make several claims.
    (finding.status !== "failed" || claim.holds === false);
  const about = (said: Claim[]): Finding[] =>
    findings.filter((finding) => said.some((claim) => isAbout(finding, claim)));
  const checked: CompareRow[] = [];
  const standing: CompareRow[] = [];
  const alsoPassed: string[] = [];
  for (const [index, check] of plan.checks.entries()) {
    const all = findings.filter((finding) => finding.check === index);
    const own = worstFirst(all.filter((finding) => !claims.some((claim) => isAbout(finding, claim))));
    const said = claims.filter((claim) => claim.check === index);
    if (check.origin !== "standing")
      checked.push({ ...checkRow(check, own, said, about(said)), ...weightOf(check, own, plan.passAt) });
    else if (all.every(({ status }) => status === "passed")) alsoPassed.push(check.asked);
    else if (own.some(({ status }) => status !== "passed")) standing.push(checkRow(check, own, said, []));
  }
  const others = claims
    .filter((claim) => claim.check === null)
    .map((claim) => claimRow(claim, about([claim])));
  const unmeasured = demands.flatMap((demand, index) =>
    demand.checkedBy === "code"
      ? []
      : demandRow(
          demand,
          plan.checks.some(({ source }) => source && isSamePassage(source, demand)),
          judgement?.demands?.find((answer) => answer.demand === index),
        ),
  );
  if (unsourced.length > 0) standing.push(unsourcedRow(unsourced));
  return { rows: [...checked, ...unmeasured, ...others, ...standing], alsoPassed };
}

function checkRow(check: Check, own: Finding[], said: Claim[], onClaims: Finding[]): CompareRow {
  const status = worstFirst([...own, ...onClaims])[0]?.status ?? "inconclusive";
  // A passed file check still says where the file went and who wrote it.
  const telling = own.filter((finding) => finding.status !== "passed" || pathOf(check) !== null);
  const unexplained = own[0]?.status === status ? [] : onClaims;
  return {
    asked: check.asked,
    source: check.source?.text ?? null,
    said,
    measured: own[0]?.measured ?? "not measured",
    status,
    notes: [...unexplained, ...telling].map(({ message }) => message),
    ...(own[0]?.ask && questionParts(own[0])),
    ...referenceParts(own),
    ...(check.planner !== undefined && { planner: check.planner }),
    ...(check.test && { test: true }),
  };
}

function referenceParts(own: Finding[]): Partial<CompareRow> {
  const finding = own.find(comparedIn);
  const compared = finding && comparedIn(finding);
  if (!finding || !compared) return {};
  const { status, measured, ask, answers } = finding;
  const asked = `the answer ${compared.asked}`;
  if (compared.compare === "json" && !ask) return { asked, ...(own.length === 1 && { notes: [] }) };
  const parts = { asked, gave: measured ?? undefined };
  if (own.length > 1) return { ...parts, ...(own[0] === finding && { measured: "the same answer" }) };
  if (answers) return { asked };
  return {
    ...parts,
    notes: [],
    measured: ask ? "not comparable by code" : status === "passed" ? "the same answer" : "another answer",
  };
}

function questionParts({ status, message, answers = [] }: Finding): Partial<CompareRow> {
  const [first] = answers;
  if (!first) return { status: "unchecked", notes: [] };
  const reasons = answers.map(({ judge, reason }) => (answers.length > 1 ? `${judge}: ${reason}` : reason));
  return { notes: status === "inconclusive" ? [message, ...reasons] : reasons, quoted: first };
}

function unsourcedRow(unsourced: Unsourced[]): CompareRow {
  const texts = [...new Set(unsourced.map(({ text }) => text))];
  return {
    asked: "figures from the sources",
    source: null,
    said: [],
    measured: `${texts.length} in no source`,
    status: "warning",
    notes: [describeUnsourced(unsourced)],
  };
}

function weightOf(check: Check, [worst]: Finding[], passAt?: number): Pick<CompareRow, "weight" | "score"> {
  if (!isWeighed(check) || (check.weight ?? passAt) === undefined) return {};
  return { weight: check.weight ?? 1, score: worst?.score };
}

function demandRow(
  { text, checkedBy }: PlannedDemand,
  hasCheck: boolean,
  answer?: NonNullable<Score["demands"]>[number],
): CompareRow {
  const row = { asked: text, source: text, said: [], notes: [] };
  if (answer) {
    const { met, reason, quote, evidence, file, range } = answer;
    return {
      ...row,
      measured: `the judge says ${met ? "yes" : "no"}`,
      status: met ? "passed" : "failed",
      notes: reason ? [reason] : [],
      quoted: { quote, evidence, file, range },
    };
  }
  if (checkedBy === null)
    return { ...row, measured: hasCheck ? "checked only in part" : "not checked", status: "unchecked" };
  return { ...row, measured: checkedBy === "waived" ? "waived" : "left to the judge", status: "noted" };
}

function claimRow(claim: Claim, found: Finding[]): CompareRow {
  const faults = worstFirst(found).filter(({ status }) => status !== "passed");
  return {
    asked: null,
    source: null,
    said: [claim],
    measured: claim.measured ?? (claim.kind === "quality" ? "counts for nothing" : "not measured"),
    status: faults[0]?.status ?? (claim.holds ? "passed" : "noted"),
    notes: faults.map(({ message }) => message),
  };
}
