import type { Database } from "@crosscheck/db/database";
import { reconcile } from "@crosscheck/server/ledger/reconcile";
import type { Seen } from "./witness";

/** What must hold after any fault, each as a query for the runs of which it does not. */
const rules: Record<string, string> = {
  "has not finished": "SELECT id FROM run WHERE status <> 'finished' OR verdict IS NULL",
  "has an attempt without exactly one verdict": `
    SELECT "runId" AS id FROM attempt a WHERE ARRAY[verdict::text] IS DISTINCT FROM ARRAY(
      SELECT data::json #>> '{ending,verdict}' FROM event e WHERE (e."runId", e.attempt, e.type) = (a."runId", a.number, 'ended'))`,
  "shows another verdict than its attempt's": `
    SELECT id FROM run r JOIN attempt a ON (a."runId", a.number) = (r.id, r.attempt) WHERE a.verdict <> r.verdict`,
  "has a gap in its events": `SELECT "runId" AS id FROM event GROUP BY "runId", attempt HAVING max(sequence) + 1 <> count(*)`,
  "has a call that was never settled": `SELECT "runId" AS id FROM call WHERE status = 'pending'`,
  "asked for a draft after it was stored": `
    SELECT c."runId" AS id FROM call c JOIN call later USING ("runId", role, draft)
    WHERE role = 'producer' AND c.status = 'completed' AND later.number > c.number`,
  "has lost a draft that it has booked": `
    SELECT "runId" AS id FROM call c WHERE role = 'producer' AND status = 'completed'
      AND NOT EXISTS (SELECT FROM draft d WHERE (d."runId", d.attempt, d.number) = (c."runId", c.attempt, c.draft))`,
  "did not pass and is not in the review queue": `
    SELECT id FROM run r WHERE verdict <> 'passed' AND NOT EXISTS (SELECT FROM review_item WHERE "runId" = r.id)`,
};

/** Every way in which the database and the provider's own account disagree with what Crosscheck promises. */
export async function findBreaches(database: Database, seen: Seen[]): Promise<string[]> {
  const breaches: string[] = [];
  for (const [rule, query] of Object.entries(rules))
    for (const { id } of (await database.pool.query(query)).rows) breaches.push(`Run ${id} ${rule}`);
  for (const [table, count] of Object.entries((await reconcile(database.prisma)).wrongRows))
    if (count > 0) breaches.push(`${count} rows of ${table} differ from the sums of their calls`);
  return [...breaches, ...(await unbookedRequests(database, seen))];
}

/**
 * Each request has a row of its own. A row may lack a request only when nothing came back for it, since it is
 * committed first, and a crash or a dead connection can come between the two.
 */
async function unbookedRequests({ pool }: Database, seen: Seen[]): Promise<string[]> {
  const { rows } = await pool.query<{
    key: string;
    status: string;
    error: string | null;
    outputTokens: number | null;
  }>(
    `SELECT substring(r.task FROM 'shop S(\\d+)') || ' ' || c.role AS key, c.status, c.error, c."outputTokens"
     FROM call c JOIN run r ON r.id = c."runId"`,
  );
  const keyOf = ({ shop, role }: Seen): string => `${shop} ${role}`;
  const tallies = new Map<string, { requests: number; rows: number; sent: number }>();
  const count = (key: string, field: "requests" | "rows" | "sent"): void => {
    const tally = tallies.get(key) ?? { requests: 0, rows: 0, sent: 0 };
    tally[field]++;
    tallies.set(key, tally);
  };
  const breaches: string[] = [];
  const unbooked = new Map(seen.map((request) => [request.serial, keyOf(request)]));
  for (const request of seen) count(keyOf(request), "requests");
  for (const { key, status, error, outputTokens } of rows) {
    count(key, "rows");
    if (status !== "interrupted" && !/without answering|was silent/.test(error ?? "")) count(key, "sent");
    if (status !== "completed") continue;
    if (unbooked.get(outputTokens ?? 0) !== key)
      breaches.push(`Shop ${key} has booked reply ${outputTokens} wrongly or twice`);
    unbooked.delete(outputTokens ?? 0);
  }
  for (const [key, { requests, rows, sent }] of tallies)
    if (requests > rows || requests < sent)
      breaches.push(
        `Shop ${key} made ${requests} requests and has ${rows} rows, of which ${sent} were surely sent`,
      );
  return breaches;
}
