import { combineVotes } from "../judge/combine-votes";
import { judgeKey } from "../judge/panel";
import { judgedAs } from "../judge/score";
import type { RunEvent } from "./run-event";
import type { RunSpec } from "./run-spec";
import type { DraftState } from "./run-state";

/** Ends the judging of a draft on which every judge has been heard. */
export function tallyVotes(spec: RunSpec, { number, judgeResults }: DraftState): RunEvent {
  const faults = judgeResults.flatMap(({ fault }) => fault ?? []);
  const [first, ...others] = judgeResults.flatMap(({ vote, fault }) => (vote && !fault ? vote : []));
  if (!first)
    return { type: "faulted", fault: faults[0] ?? { cause: "internal", message: "No judge was heard" } };
  if (judgeResults.length === 1) return { type: "scored", draft: number, score: first };

  const score = combineVotes(judgeKey(spec) ?? "", [first, ...others]);
  // One vote against the others would split the panel, so a missing one matters unless it is split already.
  if (faults.length === 0 || judgedAs(score, spec.settings) === "inconclusive")
    return { type: "scored", draft: number, score };
  const message = `Only ${others.length + 1} of ${judgeResults.length} votes count, so a missing one could change the result. ${faults[0]?.message}`;
  return { type: "faulted", fault: { cause: "panel-incomplete", message } };
}
