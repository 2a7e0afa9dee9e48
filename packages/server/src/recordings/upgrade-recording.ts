import { withDemands } from "@crosscheck/core/planner/make-plan";
import { decide } from "@crosscheck/core/run/decide";
import { resultOf, unchecked } from "@crosscheck/core/run/result";
import type { RunEvent } from "@crosscheck/core/run/run-event";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { foldEvents } from "@crosscheck/core/run/run-state";
import { upgradeSpec } from "@crosscheck/core/run/upgrade-spec";
import { givenCall } from "@crosscheck/core/targets/given-target";
import type { Registry } from "@crosscheck/core/verifiers/verifier";
import type { RecordedRun } from "./recorded-run";

/** A run from a command line of any version so far, as today's would have sent it. */
export async function upgradeRecording(
  sent: RecordedRun,
  verifiers: Registry,
): Promise<{ spec: RunSpec; events: RunEvent[] }> {
  const spec = upgradeSpec(sent.spec);
  const events = earnOlderPass(spec, sent.events, verifiers);
  return { spec, events: sent.spec.version === undefined ? await withGivenCall(spec, events) : events };
}

/** An older command line leaves out the call that made a given output. It comes first, so the others move up. */
async function withGivenCall({ given, producer }: RunSpec, events: RunEvent[]): Promise<RunEvent[]> {
  const first = given ? await givenCall(given, producer, 1, () => null) : [];
  if (first.length === 0) return events;
  const later = <Call extends { number: number }>(call: Call): Call => ({ ...call, number: call.number + 1 });
  return [
    ...first,
    ...events.map((event) => {
      if (event.type === "call-started") return { ...event, call: later(event.call) };
      return event.type === "call-ended" ? { ...event, call: later(event.call) } : event;
    }),
  ];
}

/**
 * An older command line lists no demands, and passes whatever it finds nothing wrong with. Its run is given the
 * plan that a worker would give it, and a pass that this plan does not earn is stored as unchecked.
 */
function earnOlderPass(spec: RunSpec, events: RunEvent[], verifiers: Registry): RunEvent[] {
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
