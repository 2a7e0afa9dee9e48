import { type Result, resultOf, unchecked } from "@crosscheck/core/run/result";
import { verdictSchema } from "@crosscheck/core/run/run";
import { Prisma } from "@crosscheck/db/database";
import { z } from "zod";

export const resultFilterSchema = z
  .enum([...verdictSchema.options, unchecked])
  .describe("`unchecked`: inconclusive with that cause. `inconclusive` leaves those out.");

/**
 * `resultOf` in SQL: whether a run `r` has this result. It tests the columns themselves, so that their indexes
 * apply. A filter's `cause` is given too, since `inconclusive` with the cause `unchecked` is a way to ask for those.
 */
export function hasResult(wanted: Result, cause?: string): Prisma.Sql {
  const result = wanted === unchecked ? wanted : resultOf({ verdict: wanted, cause });
  if (result === unchecked) return Prisma.sql`(r.verdict = 'inconclusive' AND r.cause = ${unchecked})`;
  if (result === "inconclusive")
    return Prisma.sql`(r.verdict = 'inconclusive' AND r.cause IS DISTINCT FROM ${unchecked})`;
  return Prisma.sql`r.verdict = ${result}::"Verdict"`;
}
