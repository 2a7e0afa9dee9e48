import { type Account, type Admission, admitCall } from "@crosscheck/core/ledger/admit-call";
import { addAmounts, type Budget, nothing } from "@crosscheck/core/ledger/budget";
import type { CallStart } from "@crosscheck/core/ledger/call-events";
import type { Statements } from "@crosscheck/db/statements";
import type { AttemptKey } from "../platform/queue";
import { type BudgetKey, budgetNames, limitOf, readUse } from "./budgets";

/** A call that asks to start, with all that can have a budget for it. */
export interface CallRequest<Call = CallStart> {
  call: Call;
  ids: Partial<Record<BudgetKey["scope"], string | null>>;
  /** The budget in the run's specification. */
  asked: Budget | null;
}

type AnyRequest = CallRequest<Parameters<typeof admitCall>[0]>;

/** The budgets that apply, by the id of what they limit. */
export type Limits = Map<string, Pick<Account, "name" | "limit">>;

const idsOf = ({ ids }: AnyRequest): string[] =>
  [ids.run, ids.batch, ids.project, ids.sample].flatMap((id) => id ?? []);

/** Workers take turns at a budget from here until they commit the calls that they admitted. */
export async function lockBudgets(tx: Statements, requests: AnyRequest[]): Promise<Limits> {
  const limits: Limits = new Map();
  if (requests.length === 0) return limits;
  for (const { ids, asked } of requests)
    if (ids.run && asked) limits.set(ids.run, { name: budgetNames.run, limit: asked });
  const rows = await tx.$queryRaw<(BudgetKey & { usd: string | null; tokens: number | null })[]>`
    SELECT id::text, scope, trim_scale(usd)::text AS usd, tokens::float8 FROM budget
    WHERE id = ANY(${[...new Set(requests.flatMap(idsOf))]}::uuid[]) ORDER BY budget.id FOR NO KEY UPDATE`;
  for (const row of rows) {
    const limit = limitOf(row);
    if (limit) limits.set(row.id, { name: budgetNames[row.scope], limit });
    else limits.delete(row.id);
  }
  return limits;
}

/** Decides in order, each request seeing the reservations of those before it. */
export async function admitCalls(
  tx: Statements,
  limits: Limits,
  requests: AnyRequest[],
): Promise<Map<AnyRequest, Admission>> {
  const useOf = limits.size > 0 ? await readUse(tx, [...limits.keys()]) : null;
  const accounts = new Map([...limits].map(([id, limit]) => [id, useOf && { ...limit, ...useOf(id) }]));
  return new Map(
    requests.map((request) => {
      const own = idsOf(request).flatMap((id) => accounts.get(id) ?? []);
      const admission = admitCall(request.call, own);
      if (admission.type === "start")
        for (const account of own)
          account.reserved = addAmounts(account.reserved, request.call.worstCase ?? nothing);
      return [request, admission];
    }),
  );
}

/** Says that the attempts' calls are still under way, so that their reservations are worth waiting for. */
export async function keepCallsAlive(db: Statements, attempts: AttemptKey[]): Promise<void> {
  await db.$queryRaw`
    UPDATE call SET "aliveAt" = now() WHERE id IN (
      SELECT id FROM call WHERE status = 'pending' AND "runId" = ANY(${attempts.map(({ runId }) => runId)}::uuid[])
      FOR NO KEY UPDATE SKIP LOCKED)`;
}
