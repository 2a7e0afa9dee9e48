import { withDemands } from "@crosscheck/core/planner/make-plan";
import { decide } from "@crosscheck/core/run/decide";
import { resultOf, unchecked } from "@crosscheck/core/run/result";
import type { RunEvent } from "@crosscheck/core/run/run-event";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { foldEvents } from "@crosscheck/core/run/run-state";
import type { Registry } from "@crosscheck/core/verifiers/verifier";

/**
 * An older command line lists no demands, and passes whatever it finds nothing wrong with. Its run is given the
 * plan that a worker would give it, and a pass that this plan does not earn is stored as unchecked.
 */
export function earnOlderPass(spec: RunSpec, events: RunEvent[], verifiers: Registry): RunEvent[] {
  if (spec.plan.demands || events.some(({ type }) => type === "planned")) return events;
  const planned: RunEvent = {
    type: "planned",
    plan: withDemands(spec, verifiers),
    planner: null,
    problem: null,
    refused: [],
  };
  const due = decide(spec, foldEvents([planned, ...events]));
  const isUnearned = (event: RunEvent): boolean =>
    event.type === "ended" && event.ending.verdict === "passed" && resultOf(due) === unchecked;
  return [
    planned,
    ...events.map((event): RunEvent => (isUnearned(event) ? { type: "ended", ending: due } : event)),
  ];
}
