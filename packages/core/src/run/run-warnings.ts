import { inventedFor } from "../judge/evidence";
import type { RunState } from "./run-state";

/** What weakens a run without deciding its verdict. */
export function runWarnings({ warnings, drafts, ending, planning, fault: stop }: RunState): string[] {
  const delivered = drafts.find(({ number }) => number === ending?.draft);
  const judged = (delivered?.score ? delivered.judgeResults : []).flatMap((result) => {
    const fault = result.fault;
    if (fault) return `One vote does not count. ${fault.message.replace(/\.$/, "")}.`;
    const invented = result.vote ? inventedFor(result.vote) : [];
    return invented.length === 0
      ? []
      : `The judge ${result.judge} quoted words that are not in the draft for ${invented.join(", ")}, even when asked again.`;
  });
  const cutShort =
    ending && stop && stop.message !== ending.reason ? [`The run was cut short. ${stop.message}`] : [];
  const unplanned = planning?.problem
    ? [`The reply of the planner ${planning.planner} could not be used: ${planning.problem}.`]
    : [];
  return [...cutShort, ...unplanned, ...warnings, ...judged];
}
