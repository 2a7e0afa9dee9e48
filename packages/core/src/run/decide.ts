import { ownChecks, type Plan } from "../case/plan";
import { demandsOf } from "../judge/coverage";
import { judgedAs, shortfall } from "../judge/score";
import { troubleWith } from "../judge/settle-question";
import { plannableDemands } from "../planner/open-clauses";
import { excerpt, formatNumber, listOf, plural } from "../text/format";
import type { Claim } from "../verifiers/claims/claim";
import { describeStop } from "../verifiers/complete/complete";
import { bestDraft } from "./best-draft";
import { causeOf, unchecked } from "./result";
import type { Ending } from "./run-event";
import type { RunSpec } from "./run-spec";
import { type DraftState, planOf, type RunState } from "./run-state";
import { describeMean, weighTests } from "./weigh-tests";

const mostQuoted = 2;

/** Why a draft in which nothing was found wrong has not earned a pass. Null when it has. */
export function whyUnchecked(plan: Plan, draft: DraftState, hasPlanner: boolean): string | null {
  const open = demandsOf(plan, draft.score ?? false).filter(({ checkedBy }) => checkedBy === null);
  if (open.length > 0) {
    const quotes = open.slice(0, mostQuoted).map(({ text }) => `"${excerpt(text, 100)}"`);
    if (open.length > mostQuoted) quotes.push(`${formatNumber(open.length - mostQuoted)} more`);
    const models =
      !hasPlanner && plannableDemands(plan).length > 0 ? ", a planner or a judge" : " or a judge";
    const it = open.length === 1 ? "it" : "them";
    const [subject, remedy] = draft.score
      ? ["The judge gave no answer on", `a check for ${it} or a stronger judge`]
      : ["Nothing checked", `a check for ${it}${plan.useRubric === false ? "" : models}`];
    return `${subject} ${listOf(quotes)}: add ${remedy}, or waive ${it}`;
  }
  const unmeasured = plan.readDemands !== false && draft.verification?.claims.find(wantsEvidence);
  if (unmeasured) {
    const remedy = unmeasured.kind === "check" ? "give its messages, or a command" : "give its messages";
    const why = draft.transcript ? `. ${unmeasured.measured}` : `: ${remedy}`;
    return `Nothing shows whether "${excerpt(unmeasured.said, 100)}" is true${why}`;
  }
  const hollow = draft.verification?.findings.filter((finding) => finding.hollow) ?? [];
  if (draft.score || ownChecks(plan).length > hollow.length || backedClaims(plan, draft) > 0) return null;
  if (hollow[0]) return `${hollow[0].message}, which may or may not be right: add a schema or a judge`;
  return "Nothing particular to this task was checked: add a check, a command or a judge";
}

/** A claim of success that nothing measured. An empty file was measured, and only shows no work. */
function wantsEvidence({ kind, holds, observed }: Claim): boolean {
  return holds === null && (kind === "check" || kind === "action" || (kind === "file" && observed === null));
}

/** What a pass rests on, and what it leaves out. */
export function whyPassed(plan: Plan, draft: DraftState): string {
  const findings = draft.verification?.findings ?? [];
  const { mean } = weighTests(plan, findings);
  const excused = findings.filter(({ status }) => status === "failed" || status === "inconclusive");
  const unmet = new Set(excused.map(({ check }) => check));
  const judged = new Set(findings.flatMap(({ ask, check }) => (ask && !unmet.has(check) ? check : [])));
  const verified = plan.checks.filter((_, index) => !judged.has(index) && !unmet.has(index));
  const asked = ownChecks({ checks: verified }).map((check) => check.asked);
  if (asked.length === 0 && backedClaims(plan, draft) > 0)
    asked.push(plural(backedClaims(plan, draft), "claim"));
  const waived = plan.demands?.filter(({ checkedBy }) => checkedBy === "waived").length ?? 0;
  const answered = draft.score?.demands?.length ?? 0;
  const wrongClaim = draft.verification?.claims.find(({ holds }) => holds === false);
  const warning = draft.verification?.findings.find(
    ({ status, range }) => status === "warning" && wrongClaim && String(range) === String(wrongClaim.range),
  );
  const grounds = [
    asked.length > 0
      ? `Verified: ${excerpt(asked.join(", "), 160)}`
      : judged.size + unmet.size === 0 && "No check of its own",
    judged.size > 0 && `${plural(judged.size, "question")} answered by the judge`,
    answered > 0 && `${plural(answered, "demand")} met by the judge's word`,
    waived > 0 && `${plural(waived, "demand")} waived`,
    plan.readDemands === false && "held to its own checks alone",
    draft.score ? `scored ${draft.score.composite} of 10` : judged.size === 0 && "not judged",
  ];
  const remarks = [
    mean && describeMean(mean.score, plan.passAt),
    excused[0] &&
      `It passed although ${plural(unmet.size, "test")} ${mean ? "" : "of weight 0 "}did not: ${excerpt(excused[0].message, 160)}`,
    warning?.message,
  ];
  return [...remarks, grounds.filter(Boolean).join("; ")].filter(Boolean).join(". ");
}

/**
 * The claims that outside evidence backs. A model can make its own count or length true of any nonsense, and an
 * estimate that it was asked for has no place in its answer.
 */
function backedClaims({ readDemands }: Plan, { verification }: DraftState): number {
  const claims = readDemands === false ? [] : (verification?.claims ?? []);
  return claims.filter(
    ({ kind, holds, range }) => holds && kind !== "count" && kind !== "length" && range[1] > 0,
  ).length;
}

/** The verdict on an attempt that has no step left. */
export function decide(spec: RunSpec, state: RunState): Ending {
  const best = bestDraft(state.drafts, spec.settings);
  const draft = best?.number ?? null;
  const plan = planOf(spec, state);
  const { deciding: findings, mean } = weighTests(plan, best?.verification?.findings ?? []);
  if (best?.transformed && "error" in best.transformed)
    return {
      verdict: "inconclusive",
      reason: `Nothing was checked: ${best.transformed.error}`,
      cause: "transform",
      draft,
    };

  const failed = findings.find(({ status }) => status === "failed");
  if (failed) return { verdict: "failed", reason: failed.message, cause: causeOf(failed.verifier), draft };
  // It may be checked again under a plan that has turned off the check which reports this.
  if (best?.stop === "runaway")
    return { verdict: "failed", reason: describeStop(best), cause: "runaway", draft };
  if (mean?.reached === false) {
    const reason = `${describeMean(mean.score, plan.passAt)}. ${mean.weakest.message}`;
    return { verdict: "failed", reason, cause: causeOf(mean.weakest.verifier), draft };
  }
  if (state.fault)
    return { verdict: "inconclusive", reason: state.fault.message, cause: state.fault.cause, draft };
  const open = findings.filter(({ status }) => status === "inconclusive");
  const unsure = open.find(({ ask }) => !ask);
  if (unsure)
    return { verdict: "inconclusive", reason: unsure.message, cause: causeOf(unsure.verifier), draft };
  if (!best || (spec.judge !== null && spec.plan.useRubric !== false && !best.score)) {
    return {
      verdict: "inconclusive",
      reason: "The run ended before a draft was checked in full",
      cause: "internal",
      draft,
    };
  }
  const low = best.score && shortfall(best.score, spec.settings);
  if (low && best.score && judgedAs(best.score, spec.settings) === "inconclusive")
    return { verdict: "inconclusive", reason: low, cause: "panel-split", draft };
  if (low) return { verdict: "failed", reason: low, cause: "score", draft };

  for (const finding of open) {
    const cause = troubleWith(finding);
    if (cause) return { verdict: "inconclusive", reason: finding.message, cause, draft };
  }

  const unearned = open[0]?.message ?? whyUnchecked(plan, best, spec.planner !== undefined);
  if (unearned) return { verdict: "inconclusive", reason: unearned, cause: unchecked, draft };
  return { verdict: "passed", reason: whyPassed(plan, best), cause: null, draft };
}

export function cancelled(spec: RunSpec, state: RunState): Ending {
  const draft = bestDraft(state.drafts, spec.settings)?.number ?? null;
  return { verdict: null, reason: "Cancelled before a verdict", cause: null, draft };
}

/** What a verdict does not rest on. It is shown wherever the verdict is. */
export function caveatOf(run: { judge: string | null; hasDemands: boolean }): string | null {
  if (run.judge !== null) return null;
  return run.hasDemands ? "not judged" : "not judged, nothing specific to check";
}
