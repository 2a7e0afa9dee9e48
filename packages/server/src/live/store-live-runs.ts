import { inPreparedTransaction, type Statements, together } from "@crosscheck/db/statements";
import { sha256 } from "../platform/secret";
import type { Services } from "../platform/services";
import { appendEvents } from "../runs/append-events";
import { insertRuns, runRow } from "../runs/queue-runs";
import { drawSample } from "./draw-sample";
import type { LiveRun } from "./live-run";

/** A sampled run takes its turn as one of a batch of this size, so the team's own runs go first. */
const bulk = 1000;

/** Stores verified exchanges as runs in one transaction, and gives each the calls that are booked for it. */
export async function storeLiveRuns(services: Services, given: LiveRun[]): Promise<void> {
  const runs = await Promise.all(given.map((run) => drawSample(services, run)));
  const rows = runs.map(({ runId, projectId, personId, spec, pattern }) => ({
    ...runRow({ id: personId }, { spec, caseId: null, projectId, purpose: "live", createdAt: timeOf(runId) }),
    id: runId,
    pattern: sha256(pattern).slice(0, 16),
  }));
  const entered = await inPreparedTransaction(services.database, async (tx) => {
    const added = new Set(await insertRuns(tx, rows));
    const fresh = runs.filter(({ runId }) => added.has(runId));
    const batches = fresh.map(({ runId, spec, events, ending }) => ({
      ...{ runId, attempt: 1, sequence: 0, booked: true as const },
      events: spec.judge ? events : [...events, { type: "ended" as const, ending }],
    }));
    const sampled = fresh.flatMap(({ runId, spec }) => (spec.judge ? { runId, attempt: 1 } : []));
    if (sampled.length > 0) await services.queues.attempts.add(tx, sampled, bulk);
    return (await together(tx, [() => linkCalls(tx, fresh), () => appendEvents(services, tx, batches)]))[1];
  });
  if (entered > 0) services.notices.publish({ type: "entered" });
  if (runs.some(({ spec }) => spec.judge)) services.notices.publish({ type: "queued" });
}

const timeOf = (id: string): Date => new Date(Number.parseInt(id.replace("-", "").slice(0, 12), 16));

/** No sum depends on these columns, so the rollups stay as they are. */
async function linkCalls(tx: Statements, runs: LiveRun[]): Promise<void> {
  const links = runs.flatMap(({ runId, callIds }) =>
    callIds.map((id, index) => ({ id, runId, number: index + 1 })),
  );
  await tx.$queryRaw`
    UPDATE call c SET "runId" = l."runId", attempt = 1, number = l.number, draft = l.number
    FROM json_to_recordset(${JSON.stringify(links)}::json) AS l(id uuid, "runId" uuid, number int)
    WHERE c.id = l.id AND c.id = ANY(${links.map(({ id }) => id)}::uuid[]) AND c."runId" IS NULL`;
}
