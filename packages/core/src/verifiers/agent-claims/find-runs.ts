import type { Transcript } from "../../case/transcript";
import { findOutdating, type Outdating } from "./find-outdating";
import { type Call, callsBack, turnStart } from "./work/call";
import { type Edit, editsOf } from "./work/edits";
import { wasRefused } from "./work/outcome";
import { type RunResult, resultOf } from "./work/run-result";
import { type Check, type Run, runsOf } from "./work/runs";
import { onlyLooks } from "./work/shell-commands";
import { readTestSummary } from "./work/test-summary";

export interface Seen extends Run, RunResult {
  step: number;
  outdatedBy: Outdating | undefined;
}

export const knownProgram = /^(?:python|node|git|pip|curl)/;
/** How many earlier runs can bear on one claim. */
const mostRuns = 12;

/** The runs of a check, latest first, back to the start of the turn or else to the last one before it. */
export function findRuns(check: Check, transcript: Transcript): Seen[] {
  const known = collectRuns(check, transcript, runsOf);
  return known.length === 0 && check === "tests" ? collectRuns(check, transcript, runsBySummary) : known;
}

function collectRuns(check: Check, transcript: Transcript, runsIn: (call: Call) => Run[]): Seen[] {
  const seen: Seen[] = [];
  const later: [edit: Edit, step: number][] = [];
  const start = turnStart(transcript);
  for (const [call, step] of callsBack(transcript)) {
    if (seen.length >= mostRuns || (step < start && seen.length > 0)) break;
    const edits = editsOf(call);
    for (const run of runsIn(call).toReversed()) {
      if (run.check !== check || wasRefused(call.step) || seen.length >= mostRuns) continue;
      const result = resultOf(run, call, step, transcript);
      // A run with the work stashed shows how things stood before it.
      if (result.state !== "passed" && (run.implied || call.script?.includes("git stash"))) continue;
      const place = (command: Edit["command"]): number => (command ? call.commands.indexOf(command) : -1);
      const inCall = edits.filter(({ command, failed }) => !failed && place(command) > place(run.command));
      const after = [...later, ...inCall.map((edit): [Edit, number] => [edit, step])];
      seen.push(Object.assign(result, run, { step, outdatedBy: findOutdating(run, call, after) }));
    }
    for (const edit of edits) if (!edit.failed && later.length < 500) later.push([edit, step]);
    // Earlier runs matter only for telling which tests are meant.
    if (check !== "tests" && seen.length > 0) break;
  }
  return seen;
}

/** A program of any name has run tests if it counts them as runners do. */
function runsBySummary(call: Call): Run[] {
  const command = call.commands.findLast((one) => !onlyLooks(one));
  if (!command || knownProgram.test(command.line) || /^gh /.test(command.line)) return [];
  const { passed, failed } = readTestSummary(call.step.result?.text.slice(-2_000) ?? "");
  return passed > 0 && (failed === 0 || runsOf(call).length === 0)
    ? [{ check: "tests", covers: null, narrowed: false, implied: false, command }]
    : [];
}
