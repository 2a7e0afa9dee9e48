import { hasDemands } from "../case/plan";
import { demandsOf } from "../judge/coverage";
import { inventedFor } from "../judge/evidence";
import { totalsOf } from "../ledger/totals";
import { producerSettingsOf } from "../models/producer-settings";
import type { DraftFile } from "../targets/draft";
import { wholeTranscript } from "../targets/whole-transcript";
import { byteLength } from "../text/format";
import { caveatOf } from "./decide";
import type { Run } from "./run";
import type { RunSpec } from "./run-spec";
import { planOf, type RunState } from "./run-state";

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

/** A run as the command line and the API give it. `waiting` is its status until it has ended. */
export function presentRun(
  identity: Pick<Run, "id" | "caseId">,
  spec: RunSpec,
  state: RunState,
  waiting: "queued" | "running" = "running",
): Run {
  const { ending, drafts, calls } = state;
  const delivered = drafts.find(({ number }) => number === ending?.draft);
  const ended = ending?.verdict ? "finished" : "cancelled";
  const plan = planOf(spec, state);
  const { demands: _, replaced: __, material: ___, ...shownPlan } = plan;
  return {
    id: identity.id,
    caseId: identity.caseId,
    status: ending ? ended : waiting,
    verdict: ending?.verdict ?? null,
    reason: ending?.reason ?? null,
    cause: ending?.cause ?? null,
    caveat: caveatOf({ judge: spec.judge, hasDemands: hasDemands(spec) }),
    score: delivered?.score?.composite ?? null,
    task: spec.task,
    asIs: spec.asIs ?? false,
    tags: spec.tags ?? {},
    producer: spec.producer,
    variant: spec.variant ?? null,
    model: spec.model ?? null,
    producerSettings: producerSettingsOf(spec.settings),
    retrieved: delivered?.context ?? [],
    judge: spec.judge,
    panel: spec.panel ?? [],
    warnings: runWarnings(state),
    planner: state.planning?.planner ?? null,
    plan: shownPlan,
    demands: demandsOf(plan, ending ? (delivered?.score ?? false) : spec.judge !== null),
    output: delivered?.reply ?? null,
    draft: delivered?.number ?? null,
    files: delivered?.files.map(presentFile) ?? [],
    findings: delivered?.verification?.findings ?? [],
    claims: delivered?.verification?.claims ?? [],
    unsourced: delivered?.verification?.unsourced ?? [],
    transcript: delivered ? wholeTranscript(spec, delivered) : null,
    judgement: delivered?.score ?? null,
    calls,
    usage: totalsOf(calls),
  };
}

export function presentFile({ path, content, writtenBy }: DraftFile): Run["files"][number] {
  return { path, size: byteLength(content), writtenBy };
}
