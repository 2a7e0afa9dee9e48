import { BudgetError, type BudgetGuard } from "@crosscheck/core/ledger/budget-guard";
import { endPendingCalls } from "@crosscheck/core/ledger/call-model";
import type { PriceBook } from "@crosscheck/core/ledger/price-book";
import { alreadyBooked } from "@crosscheck/core/ledger/spending";
import type { OpenModel } from "@crosscheck/core/models/model";
import { decide } from "@crosscheck/core/run/decide";
import { runCase } from "@crosscheck/core/run/run-case";
import type { RunEvent } from "@crosscheck/core/run/run-event";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { foldEvents } from "@crosscheck/core/run/run-state";
import { onAbort } from "@crosscheck/providers/on-abort";
import { masked } from "@crosscheck/providers/secrets/mask-case";
import type { CallRequest } from "../ledger/admissions";
import { sampleBudgetKey } from "../ledger/budgets";
import type { Notices } from "../platform/notices";
import type { Services } from "../platform/services";
import { Wakeup } from "../platform/wakeup";
import { loadEvents } from "../runs/load-events";
import type { ActiveAttempt } from "./active-attempt";
import { AttemptLog } from "./attempt-log";
import type { Commit, LeasedAttempt } from "./leases";
import { storedPlannerCache } from "./stored-planner-cache";

/** How often a waiting call asks again when no notice comes. */
const pollMilliseconds = 2000;

/** A call's pending row is its reservation, so admitting a call and storing its start are one commit. */
function storedGuard(
  log: AttemptLog,
  notices: Notices,
  owner: Omit<CallRequest, "call">,
  onWaiting: (waiting: boolean) => void,
): BudgetGuard {
  return {
    async reserve(call, signal) {
      const wakeup = new Wakeup();
      const unlisten: (() => void)[] = [];
      try {
        for (;;) {
          signal.throwIfAborted();
          const admission = await log.save({ ...owner, call });
          if (admission?.type === "start") return { capsMoney: admission.capsMoney };
          if (admission?.type === "stop") throw new BudgetError(admission.message);
          onWaiting(true);
          if (unlisten.length > 0) await wakeup.wait(pollMilliseconds);
          // Most calls never wait, and need not hear every other run's notices.
          else
            unlisten.push(
              notices.subscribe(({ type }) => type === "changed" && wakeup.notify()),
              onAbort(signal, () => wakeup.notify()),
            );
          onWaiting(false);
        }
      } finally {
        for (const stop of unlisten) stop();
      }
    },
  };
}

export interface Assignment extends LeasedAttempt {
  priceOf: PriceBook;
  openModel: OpenModel;
  attempt: ActiveAttempt;
  commit: Commit;
}

/** An attempt that has been taken up this often is itself what stops its workers. */
const maxDeliveries = 50;

/** Runs an attempt on from its stored events. Resolves to whether its job is done with. */
export async function executeAttempt(services: Services, assignment: Assignment): Promise<boolean> {
  const { job, projectId, batchId, purpose, priceOf, attempt, commit } = assignment;
  const history = assignment.fresh ? [] : await loadEvents(services.database.prisma, job);
  // A test of a judge or a rubric books nothing for the drafts that it is handed.
  const spec = purpose === "work" ? assignment.spec : alreadyBooked(assignment.spec);
  if (job.lease >= maxDeliveries)
    return (await commit({ ...job, sequence: history.length, events: giveUp(spec, history) })).held;

  const log = new AttemptLog(job, history.length, commit, () => attempt.suspend());
  const sample = purpose === "live" ? sampleBudgetKey(projectId).id : null;
  const ids = { run: job.runId, batch: batchId, project: projectId, sample };
  const { events } = await runCase(spec, {
    history,
    openModel: assignment.openModel,
    verifiers: services.verifiers,
    verify: services.threads.verify,
    mask: masked,
    priceOf,
    guard: storedGuard(log, services.notices, { ids, asked: spec.spending?.budget ?? null }, (waiting) =>
      attempt.onPlace(!waiting),
    ),
    plannerCache: batchId === null ? undefined : storedPlannerCache(services, batchId),
    signal: attempt.signal,
    async onEvent(event) {
      if (event.type === "text") return attempt.reply.add(event);
      // The guard has stored the start of each call that it set a worst case aside for. Others share their draft's commit.
      if (event.type === "call-started" && event.call.worstCase) return;
      log.add(event);
      if (mustBeSaved(event)) await log.save();
    },
  });
  return (await log.close()) && events.at(-1)?.type === "ended";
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
    ...endPendingCalls(foldEvents(history), "interrupted"),
    { type: "faulted", fault: { cause: "internal", message } },
  ];
  return [...events, { type: "ended", ending: decide(spec, foldEvents([...history, ...events])) }];
}
