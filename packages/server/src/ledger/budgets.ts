import { createHash } from "node:crypto";
import {
  type Amount,
  type Budget,
  type BudgetStatus,
  budgetStatus,
  nothing,
} from "@crosscheck/core/ledger/budget";
import { Prisma, type Transaction } from "@crosscheck/db/database";
import type { Statements } from "@crosscheck/db/statements";
import { parse as parseUuid } from "uuid";
import { leaseSeconds } from "../platform/queue";
import { charged, held, sampleAccount } from "./rollups";

export interface BudgetKey {
  scope: "run" | "batch" | "project" | "sample";
  id: string;
}

/** Each starts a sentence. */
export const budgetNames: Record<BudgetKey["scope"], string> = {
  run: "The run's budget",
  batch: "The batch's budget",
  project: "The project's monthly budget",
  sample: "The monthly budget for judging live traffic",
};

/** The budget for what Crosscheck itself spends on a project's live runs. `sampleAccount` gives the same id. */
export function sampleBudgetKey(projectId: string): BudgetKey {
  const hash = createHash("sha256").update(parseUuid(projectId)).digest("hex");
  return { scope: "sample", id: hash.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5") };
}

/** Sets, raises or with null lifts a budget. It holds from the next call on. */
export async function setBudget(
  tx: Transaction,
  { scope, id }: BudgetKey,
  budget: Budget | null,
): Promise<void> {
  const limits = { usd: budget?.usd ?? null, tokens: budget?.tokens ?? null };
  // A run's row has to stay, to outweigh the budget that it was made with.
  if (!budget && scope !== "run") await tx.budget.deleteMany({ where: { id } });
  else await tx.budget.upsert({ where: { id }, create: { id, scope, ...limits }, update: limits });
}

export function limitOf({
  usd,
  tokens,
}: {
  usd: Prisma.Decimal | string | null;
  tokens: bigint | number | null;
}): Budget | null {
  if (usd === null && tokens === null) return null;
  return {
    ...(usd !== null && { usd: typeof usd === "string" ? usd : usd.toFixed() }),
    ...(tokens !== null && { tokens: Number(tokens) }),
  };
}

/** Null when there is none. `asked` is the budget in a run's specification. */
export async function findBudget(db: Transaction, id: string, asked?: Budget | null): Promise<Budget | null> {
  const row = await db.budget.findUnique({ where: { id } });
  return row ? limitOf(row) : (asked ?? null);
}

export async function readBudget(
  db: Transaction,
  { id }: BudgetKey,
  asked?: Budget | null,
): Promise<BudgetStatus | null> {
  const limit = await findBudget(db, id, asked);
  if (!limit) return null;
  const { used, held } = (await readUse(db, [id]))(id);
  return budgetStatus(limit, used, held);
}

export interface Use {
  used: Amount;
  held: Amount;
  reserved: Amount;
}

/** How long after its `aliveAt` a pending call is given up for lost. */
export const silentSeconds: number = 2 * leaseSeconds;

/**
 * A pending call whose worker has gone silent will be settled as interrupted, at its worst case. It counts as
 * used already, so that nobody waits for it. One statement sees each call either pending or in its rollup.
 */
const useQuery = (ids: string[]): Prisma.Sql => Prisma.sql`
  SELECT id::text, live, trim_scale(sum(usd))::text AS usd, sum(tokens)::float8 AS tokens,
    trim_scale(sum("heldUsd"))::text AS "heldUsd", sum("heldTokens")::float8 AS "heldTokens" FROM (
    SELECT id, false AS live, "chargedUsd" AS usd, "chargedTokens" AS tokens,
      "chargedUsd" - "costUsd" AS "heldUsd", "chargedTokens" - "inputTokens" - "outputTokens" AS "heldTokens"
    FROM account_rollup
    WHERE id = ANY(${ids}::uuid[]) AND month IN ('epoch', date_trunc('month', now(), 'UTC'))
    UNION ALL
    SELECT c."runId", false, ${charged.usd}, ${charged.tokens}, ${held.usd}, ${held.tokens} FROM call c
    WHERE c."runId" = ANY(${ids}::uuid[]) AND c.status <> 'pending'
    UNION ALL
    SELECT a.id, c."aliveAt" > now() - make_interval(secs => ${silentSeconds}), ${charged.usd}, ${charged.tokens}, 0, 0
    FROM call c, unnest(ARRAY[c."runId", c."batchId", c."projectId", ${Prisma.raw(sampleAccount)}]) a(id)
    WHERE c.status = 'pending' AND a.id = ANY(${ids}::uuid[])
  ) parts GROUP BY id, live`;

/** What has been taken from runs, from batches, and from projects in this month. */
export async function readUse(db: Statements, ids: string[]): Promise<(id: string) => Use> {
  type Row = Amount & { id: string; live: boolean; heldUsd: string; heldTokens: number };
  const none: Use = { used: nothing, held: nothing, reserved: nothing };
  const uses = new Map<string, Use>();
  for (const { id, live, heldUsd, heldTokens, ...amount } of await db.$queryRaw<Row[]>(useQuery(ids))) {
    const part = live ? { reserved: amount } : { used: amount, held: { usd: heldUsd, tokens: heldTokens } };
    uses.set(id, { ...(uses.get(id) ?? none), ...part });
  }
  return (id) => uses.get(id) ?? none;
}
