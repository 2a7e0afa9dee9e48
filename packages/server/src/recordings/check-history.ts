import { isDeepStrictEqual } from "node:util";
import {
  type Check,
  isSamePassage,
  ownChecks,
  type Plan,
  type PlannedDemand,
} from "@crosscheck/core/case/plan";
import { InputError } from "@crosscheck/core/input-error";
import { limits } from "@crosscheck/core/limits";
import { cancelled, decide } from "@crosscheck/core/run/decide";
import { resultOf } from "@crosscheck/core/run/result";
import type { RunEvent } from "@crosscheck/core/run/run-event";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { applyEvent, foldEvents, type RunState } from "@crosscheck/core/run/run-state";
import type { Registry } from "@crosscheck/core/verifiers/verifier";
import type { RecordedRun } from "./recorded-run";

/** The server runs these checks when the run is sent back or checked again. */
export function checkPlans({ spec, events }: RecordedRun, verifiers: Registry): void {
  for (const { checks } of [
    spec.plan,
    ...events.flatMap((event) => (event.type === "planned" ? event.plan : [])),
  ]) {
    if (checks.length > limits.checks)
      throw new InputError(`The plan has more than ${limits.checks} checks.`);
    for (const { verifier, options } of checks)
      if (verifiers.find(({ id }) => id === verifier)?.options.safeParse(options).success === false)
        throw new InputError(`The ${verifier} check's options are not valid.`);
  }
}

/** Refuses a history that no pipeline could have made, or whose verdict does not follow from its findings and scores. */
export function checkHistory(spec: RunSpec, events: RunEvent[]): void {
  let state = foldEvents([]);
  for (const [index, event] of events.entries()) {
    if (state.ending || !mayFollow(spec, state, event))
      throw new InputError(`Event ${index + 1} of the run, "${event.type}", cannot follow those before it.`);
    state = applyEvent(state, event);
  }
  if (!state.ending) throw new InputError("The run has not ended.");
  const due = state.ending.verdict === null ? cancelled(spec, state) : decide(spec, state);
  if (resultOf(due) !== resultOf(state.ending) || due.draft !== state.ending.draft) {
    throw new InputError(
      "The run's verdict does not follow from its findings and scores. Use the same version of Crosscheck as the server.",
    );
  }
}

function mayFollow(spec: RunSpec, { calls, drafts, planning }: RunState, event: RunEvent): boolean {
  const draft = drafts.at(-1);
  switch (event.type) {
    case "sent-back":
      return false;
    case "planned":
      return !planning && !drafts.some(({ verification }) => verification) && onlyAdds(spec.plan, event.plan);
    case "call-started":
      return event.call.number === calls.length + 1;
    case "call-ended":
      return calls[event.call.number - 1]?.status === "pending";
    case "drafted":
      return event.draft.number === drafts.length + 1;
    case "verified":
      return event.draft === draft?.number && !draft.verification;
    case "answered": {
      // A judge never overrules a verifier.
      const findings = drafts[event.draft - 1]?.verification?.findings ?? [];
      return (
        spec.judge !== null &&
        event.findings.every(
          ({ position }) => findings[position]?.ask && findings[position].status === "inconclusive",
        )
      );
    }
    case "scored":
      return event.draft === draft?.number && !draft.score;
    case "ended":
      return calls.every(({ status }) => status !== "pending");
    default:
      return true;
  }
}

/** A planner adds checks. It drops no check and no demand, and waives nothing. */
function onlyAdds(before: Plan, after: Plan): boolean {
  const hasCheck = ({ verifier, options }: Check): boolean =>
    after.checks.some((check) => check.verifier === verifier && isDeepStrictEqual(check.options, options));
  const hasDemand = (demand: PlannedDemand): boolean => {
    const now = after.demands?.find((other) => isSamePassage(other, demand));
    return now?.checkedBy === demand.checkedBy || now?.checkedBy === "code";
  };
  return ownChecks(before).every(hasCheck) && (before.demands ?? []).every(hasDemand);
}
