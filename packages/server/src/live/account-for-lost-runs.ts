import type { Tags } from "@crosscheck/core/case/tags";
import { unknownUsage } from "@crosscheck/core/models/model";
import { silentSeconds } from "../ledger/budgets";
import type { Services } from "../platform/services";
import { unverified } from "./check-live";
import { storeLiveRuns } from "./store-live-runs";

/** The embedded database serves nobody else during a transaction. The rest waits for the next turn. */
const slice = 100;

const cause = "The server stopped, or fell too far behind, while the answer waited in memory.";

/** Gives a run that says so to each answer of the gateway that no process has any more. */
export async function accountForLostRuns(services: Services): Promise<void> {
  const { prisma } = services.database;
  const lost = await prisma.$queryRaw<{ id: string }[]>`
    SELECT id::text FROM call
    WHERE "awaitsRun" AND "runId" IS NULL AND "aliveAt" < now() - make_interval(secs => ${silentSeconds})
    LIMIT ${slice}`;
  if (lost.length === 0) return;
  const calls = await prisma.call.findMany({ where: { id: { in: lost.map(({ id }) => id) } } });
  const runs = calls.map(({ id, projectId, personId, model, tags, durationMs, ...row }) => {
    const usage = { ...unknownUsage, inputTokens: row.inputTokens, outputTokens: row.outputTokens };
    const costUsd = row.costUsd?.toFixed() ?? null;
    const end = { status: "completed", usage, rawUsage: null, costUsd, durationMs, error: null } as const;
    const call = { id, price: JSON.parse(row.price ?? "null"), end };
    const owner = { runId: id, projectId, personId, tags: (tags ?? undefined) as Tags | undefined };
    return unverified(services, { ...owner, model, call, messages: [], answer: "", stop: null }, cause);
  });
  await storeLiveRuns(services, runs);
}
