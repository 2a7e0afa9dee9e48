import { judgedAs, shortfall } from "../judge/score";
import { bestDraft } from "./best-draft";
import { whyPassed, whyUnchecked } from "./earn-pass";
import { unchecked } from "./result";
import type { Ending } from "./run-event";
import type { RunSpec } from "./run-spec";
import { planOf, type RunState } from "./run-state";

/** The verdict on an attempt that has no step left. */
export function decide(spec: RunSpec, state: RunState): Ending {
  const best = bestDraft(state.drafts, spec.settings);
  const draft = best?.number ?? null;
  const findings = best?.verification?.findings ?? [];

  const failed = findings.find(({ status }) => status === "failed");
  if (failed) return { verdict: "failed", reason: failed.message, cause: failed.verifier, draft };
  if (state.fault)
    return { verdict: "inconclusive", reason: state.fault.message, cause: state.fault.cause, draft };
  const unsure = findings.find(({ status }) => status === "inconclusive");
  if (unsure) return { verdict: "inconclusive", reason: unsure.message, cause: unsure.verifier, draft };
  if (!best || (spec.judge !== null && !best.score)) {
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

  const plan = planOf(spec, state);
  const unearned = whyUnchecked(plan, best, spec.planner !== undefined);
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
