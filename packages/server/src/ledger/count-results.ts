import { Prisma } from "@crosscheck/db/database";
import type { Statements } from "@crosscheck/db/statements";
import type { AttemptKey } from "../platform/queue";
import { addTo, resultRollup, rowsFor } from "./rollups";

/**
 * Counts the live runs whose latest attempts these are: with 1 once they have finished, and with -1 before they
 * get another. The caller has locked the runs. Like `changeCalls`, it holds rows that every worker wants.
 */
export async function countResults(tx: Statements, attempts: AttemptKey[], weight: 1 | -1): Promise<void> {
  if (attempts.length === 0) return;
  const keys = JSON.stringify(attempts.map(({ runId, attempt }) => ({ runId, attempt })));
  const runs = Prisma.sql`(SELECT r.* FROM json_to_recordset(${keys}::json) AS a("runId" uuid, attempt int),
    LATERAL (SELECT * FROM run WHERE id = a."runId" LIMIT 1) r WHERE r.attempt = a.attempt)`;
  await tx.$queryRaw(addTo(resultRollup, rowsFor(resultRollup, runs, String(weight))));
}
