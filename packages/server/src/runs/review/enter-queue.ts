import { resultOf, unchecked } from "@crosscheck/core/run/result";
import type { Verdict } from "@crosscheck/core/run/run-event";
import { Prisma } from "@crosscheck/db/database";
import type { Statements } from "@crosscheck/db/statements";
import { v7 as uuid } from "uuid";
import type { AttemptKey } from "../../platform/queue";

export interface EndedAttempt extends AttemptKey {
  projectId: string;
  producer: string | null;
  /** Null for a cancelled attempt. */
  verdict: Verdict | null;
  cause: string | null;
  /** Set for a live failure. */
  likeKey?: string | null;
}

const columns = Prisma.sql`id, "runId", attempt, "projectId", producer, verdict, cause, "likeKey", blind, "sampledAt"`;

/**
 * Queues every failed or inconclusive attempt, and a random share of the passes. Failures are drawn at the
 * same share and hidden alike, so that being blind says nothing of the verdict. Gives how many entered.
 */
export async function enterQueue(
  tx: Statements,
  ended: EndedAttempt[],
  percent: number,
  random: () => number = Math.random,
): Promise<number> {
  const share = percent / 100;
  const data = ended.flatMap(({ verdict, ...attempt }) => {
    // What an unchecked run lacks is a check, which no review supplies.
    if (resultOf({ verdict, cause: attempt.cause }) === unchecked) return [];
    // A share of production would flood the queue, and with no live pass in it a blind one would be a failure.
    const blind = verdict !== "inconclusive" && !attempt.likeKey && random() < share;
    if (verdict === null || (verdict === "passed" && !blind)) return [];
    return [{ ...attempt, id: uuid(), verdict, blind, sampledAt: blind ? share : null }];
  });
  if (data.length > 0)
    await tx.$queryRaw`
      INSERT INTO review_item (${columns})
      SELECT ${columns} FROM json_populate_recordset(NULL::review_item, ${JSON.stringify(data)}::json)`;
  return data.length;
}

/** Leaves out the live failures that are like an open item, one decided in the last day, or an earlier one of these. */
export async function firstOfTheirKind(tx: Statements, ended: EndedAttempt[]): Promise<EndedAttempt[]> {
  const keys = [...new Set(ended.flatMap(({ likeKey }) => likeKey ?? []))];
  if (keys.length === 0) return ended;
  const open = await tx.$queryRaw<{ key: string }[]>`
    SELECT key FROM unnest(${keys}::text[]) key
    WHERE EXISTS (SELECT FROM review_item WHERE "likeKey" = key AND outcome IS NULL OFFSET 0)
      OR EXISTS (SELECT FROM review_item WHERE "likeKey" = key AND "decidedAt" > now() - interval '1 day' OFFSET 0)`;
  const seen = new Set(open.map(({ key }) => key));
  return ended.filter(({ likeKey }) => !likeKey || (!seen.has(likeKey) && seen.add(likeKey)));
}
