import { memoryWorkspace } from "@crosscheck/core/case/memory-workspace";
import { systemClock } from "@crosscheck/core/clock";
import type { PriceBook } from "@crosscheck/core/ledger/price-book";
import type { OpenModel } from "@crosscheck/core/models/model";
import { unfinishedCall } from "@crosscheck/core/run/call-model";
import { givenCall } from "@crosscheck/core/run/client-calls";
import { decide } from "@crosscheck/core/run/decide";
import type { RunEvent } from "@crosscheck/core/run/run-event";
import { runPipeline } from "@crosscheck/core/run/run-pipeline";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { foldEvents } from "@crosscheck/core/run/run-state";
import type { Services } from "../platform/services";
import { loadEvents } from "../runs/load-events";
import type { ActiveAttempt } from "./active-attempt";
import { AttemptLog } from "./attempt-log";
import type { Claim, Commit } from "./leases";
import { storedGuard } from "./stored-guard";
import { storedReadings } from "./stored-readings";

export interface Assignment extends Claim {
  priceOf: PriceBook;
  openModel: OpenModel;
  attempt: ActiveAttempt;
  commit: Commit;
}

const schemaRefusers = new Set<string>();

/** An attempt that has been taken up this often is itself what stops its workers. */
const maxDeliveries = 50;

/** Runs an attempt on from its stored events. Resolves to whether its job is done with. */
export async function executeAttempt(services: Services, assignment: Assignment): Promise<boolean> {
  const { job, projectId, batchId, purpose, priceOf, attempt, commit } = assignment;
  const history = assignment.fresh ? [] : await loadEvents(services.database.prisma, job);
  // Once a given output has been sent back, its producer does the work.
  const spec = history[0]?.type === "sent-back" ? { ...assignment.spec, given: null } : assignment.spec;
  if (job.lease >= maxDeliveries)
    return (await commit({ ...job, sequence: history.length, events: giveUp(spec, history) })).held;

  const log = new AttemptLog(job, history.length, commit, () => attempt.suspend());
  const ids = { run: job.runId, batch: batchId, project: projectId };
  const environment = {
    openModel: assignment.openModel,
    workspace: memoryWorkspace(),
    verifiers: services.verifiers,
    verify: services.threads.verify,
    priceOf,
    guard: storedGuard(log, services.notices, { ids, asked: spec.spending?.budget ?? null }, (waiting) =>
      attempt.onPlace(!waiting),
    ),
    schemaRefusers,
    readings: batchId === null ? undefined : storedReadings(services, batchId),
    clock: systemClock,
    signal: attempt.signal,
  };
  const adopting = purpose === "work" && !history.some(({ type }) => type === "drafted");
  const given = adopting ? await givenCall(spec, priceOf) : [];
  let ended = false;
  for await (const event of runPipeline(spec, environment, [...history, ...given])) {
    if (event.type === "text") attempt.reply.add(event);
    // The guard has stored a call's start.
    if (event.type === "text" || event.type === "call-started") continue;
    // The call behind a given output is stored with its draft, so that no later attempt books it again.
    log.add(...(event.type === "drafted" ? given.splice(0) : []), event);
    if (mustBeSaved(event)) await log.save();
    ended = event.type === "ended";
  }
  return (await log.close()) && ended;
}

/** A plan or a draft that was paid for is stored before the attempt goes on to work with it. */
function mustBeSaved(event: RunEvent): boolean {
  if (event.type === "call-ended") return event.call.status !== "completed";
  if (event.type === "planned") return event.planner !== null;
  return event.type === "drafted" && event.draft.stage !== "given";
}

function giveUp(spec: RunSpec, history: RunEvent[]): RunEvent[] {
  const message = `The run was interrupted ${maxDeliveries} times and has been given up. Look in the worker's log, then run it again.`;
  const events: RunEvent[] = [
    ...foldEvents(history)
      .calls.filter(({ status }) => status === "pending")
      .map(({ number }) => unfinishedCall(number, "interrupted")),
    { type: "faulted", fault: { cause: "internal", message } },
  ];
  return [...events, { type: "ended", ending: decide(spec, foldEvents([...history, ...events])) }];
}
