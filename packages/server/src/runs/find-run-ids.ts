import { Prisma, type Transaction } from "@crosscheck/db/database";
import type { Actor } from "../platform/actor";
import { hasResult } from "./has-result";
import type { RunsQuery } from "./list-runs";
import { withheldFrom } from "./review/withhold";

const { sql } = Prisma;

/** A search reads this many of the newest runs first, which finds a common word sooner than the index would. */
const recentRuns = 2000;

/** The ids of the runs that match, newest first. */
export async function findRunIds(
  db: Transaction,
  query: RunsQuery,
  projectId: string | undefined,
  count: number,
  reader: Actor | undefined,
): Promise<string[]> {
  const newest = async (source: Prisma.Sql): Promise<string[]> => {
    const rows = await db.$queryRaw<
      { id: string }[]
    >`SELECT id::text FROM (${source}) r ORDER BY r.id DESC LIMIT ${count}`;
    return rows.map(({ id }) => id);
  };
  const filter = filterOf(query, projectId, reader);
  if (!query.q) return newest(sql`SELECT id FROM run r WHERE ${filter}`);

  const like = likeOf(query.q);
  const match = sql`(task ${like} OR "caseId" ${like} OR reason ${like})`;
  const recent = await newest(sql`
    SELECT id FROM (SELECT id, task, "caseId", reason FROM run r WHERE ${filter} ORDER BY id DESC LIMIT ${recentRuns}) r
    WHERE ${match} OR EXISTS (SELECT FROM draft WHERE "runId" = r.id AND search ${like} OFFSET 0)`);
  if (recent.length === count) return recent;
  // Each part has its index. The offsets keep the planner from reading all runs in order instead.
  return newest(sql`
    (SELECT id FROM run r WHERE reason IS NOT NULL AND ${match} AND ${filter} OFFSET 0)
    UNION ALL (SELECT id FROM run r WHERE reason IS NULL AND ${match} AND ${filter} OFFSET 0)
    UNION (SELECT id FROM run r WHERE id = ANY(ARRAY(SELECT "runId" FROM draft WHERE search IS NOT NULL AND search ${like})) AND ${filter} OFFSET 0)`);
}

function likeOf(text: string): Prisma.Sql {
  const letters = [...text];
  const isIndexed = letters.length >= 3 && /[\p{L}\p{N}]/u.test(text);
  // Otherwise every run is read. "C" folds the case of ASCII alone, and is five times as fast for it.
  return isIndexed
    ? sql`ILIKE ${`%${literally(text)}%`}`
    : sql`COLLATE "C" ILIKE ANY(${spellingsOf(letters).map((spelling) => `%${literally(spelling)}%`)}::text[])`;
}

/** The text with each letter outside ASCII in either case. */
function spellingsOf(letters: string[]): string[] {
  return letters.reduce(
    (starts, letter) => {
      const cases = /^(?!\p{ASCII})\p{L}/u.test(letter) ? [letter.toLowerCase(), letter.toUpperCase()] : [];
      // The capital of ß is SS, which is another text.
      const forms = new Set([letter, ...cases.filter((form) => form.length === letter.length)]);
      return starts.flatMap((start) => [...forms].map((form) => start + form));
    },
    [""],
  );
}

function filterOf(query: RunsQuery, projectId: string | undefined, reader: Actor | undefined): Prisma.Sql {
  const { verdict, status, outcome, model, cause, batch, rubric, since, cursor } = query;
  const conditions = [
    // A referee's runs are listed only when its batch is asked for.
    batch ? sql`"batchId" = ${batch}::uuid` : sql`purpose IN ('work', 'live')`,
    query.live && (query.live === "true" ? sql`purpose = 'live'` : sql`purpose = 'work'`),
    projectId && sql`"projectId" = ${projectId}::uuid`,
    query.variant && sql`variant = ${query.variant}`,
    query.case !== undefined && sql`"caseId" = ${query.case}`,
    rubric && sql`starts_with(scale, ${`${rubric} by `})`,
    verdict && hasResult(verdict, cause),
    status && sql`status = ${status}::"RunStatus"`,
    outcome && sql`outcome = ${outcome}::"Outcome"`,
    cause && sql`cause = ${cause}`,
    // Being found by its verdict or its reason would give a withheld one away.
    (verdict || cause) && sql`NOT ${withheldFrom(reader)}`,
    query.q &&
      sql`(strpos(lower(concat(task, ' ', "caseId")), lower(${query.q})) > 0 OR NOT ${withheldFrom(reader)})`,
    cursor && sql`id < ${cursor}::uuid`,
    since && sql`"createdAt" >= ${new Date(Math.max(0, Date.parse(since)))}`,
    model && sql`(${model} IN (producer, judge, planner) OR scale LIKE ${`% by ${literally(model)}`})`,
  ];
  return Prisma.join(conditions.filter(Boolean), " AND ");
}

/** Takes the meaning from LIKE's wildcards. */
function literally(text: string): string {
  return text.replace(/[\\%_]/g, "\\$&");
}
