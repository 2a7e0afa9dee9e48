import { Prisma, type Transaction } from "@crosscheck/db/database";
import { firstIdAt } from "../ledger/estimates";
import { findTagFilter, withTags } from "../ledger/tag-filter";
import type { Actor } from "../platform/actor";
import { findProject } from "../team/projects";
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
  count: number,
  reader: Actor | undefined,
): Promise<string[]> {
  const newest = async (source: Prisma.Sql): Promise<string[]> => {
    const rows = await db.$queryRaw<
      { id: string }[]
    >`SELECT id::text FROM (${source}) r ORDER BY r.id DESC LIMIT ${count}`;
    return rows.map(({ id }) => id);
  };
  const runs = await selectRuns(db, query, reader);
  const words = wordsOf(query.q ?? "");
  if (words.length === 0) return newest(sql`SELECT id FROM ${runs}`);

  const idStart = /^[\da-f]{8}(?:-[\da-f]{4}){1,3}(?:-[\da-f]{12})?$|^[\da-f]{8}$/i.exec(query.q ?? "")?.[0];
  const [low, high] = ["0", "f"].map((digit) => idStart?.replaceAll("-", "").padEnd(32, digit));
  const byId = idStart
    ? await newest(sql`SELECT id FROM ${runs} AND id BETWEEN ${low}::uuid AND ${high}::uuid`)
    : [];
  if (byId.length > 0) return byId;

  const each = (test: (word: string) => Prisma.Sql): Prisma.Sql =>
    Prisma.join(words.map(test), " AND ", "(", ")");
  const match = each(
    (word) => sql`(task ${likeOf(word)} OR "caseId" ${likeOf(word)} OR reason ${likeOf(word)})`,
  );
  const inTranscript = each((word) => sql`search ${likeOf(word)}`);
  // Being found by its reason would give a withheld verdict away.
  const shown = sql`(${each((word) => sql`strpos(lower(concat(task, ' ', "caseId")), lower(${word})) > 0`)} OR NOT ${withheldFrom(reader)})`;
  const recent = await newest(sql`
    SELECT id FROM (SELECT id, task, "caseId", reason FROM ${runs} ORDER BY id DESC LIMIT ${recentRuns}) r
    WHERE (${match} OR EXISTS (SELECT FROM draft WHERE "runId" = r.id AND ${inTranscript} OFFSET 0)) AND ${shown}`);
  if (recent.length === count) return recent;
  // Each part has its index. The offsets keep the planner from reading all runs in order instead.
  return newest(sql`
    (SELECT id FROM ${runs} AND reason IS NOT NULL AND ${match} AND ${shown} OFFSET 0)
    UNION ALL (SELECT id FROM ${runs} AND reason IS NULL AND ${match} AND ${shown} OFFSET 0)
    UNION (SELECT id FROM ${runs} AND id = ANY(ARRAY(SELECT "runId" FROM draft WHERE search IS NOT NULL AND ${inTranscript})) AND ${shown} OFFSET 0)`);
}

/** Words, and what stands in double quotes as one. */
function wordsOf(text: string): string[] {
  return [...new Set([...text.matchAll(/"([^"]+)"(?!\S)|\S+/g)].map(([word, quoted]) => quoted ?? word))];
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

/** The runs `r` that pass every filter but the search, as what follows FROM. It ends in a condition. */
export async function selectRuns(
  db: Transaction,
  query: RunsQuery,
  reader: Actor | undefined,
): Promise<Prisma.Sql> {
  const projectId = query.project && (await findProject(db, query.project)).id;
  const [from, to] = [query.since, query.until].map((time) =>
    time ? Math.max(0, Date.parse(time)) : undefined,
  );
  const { verdict, status, outcome, model, cause, batch, rubric, cursor } = query;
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
    // Being found by its verdict would give a withheld one away.
    (verdict || cause) && sql`NOT ${withheldFrom(reader)}`,
    cursor && sql`id < ${cursor}::uuid`,
    from !== undefined && sql`"createdAt" >= ${new Date(from)}`,
    to !== undefined && sql`"createdAt" < ${new Date(to)}`,
    // A live run's id holds its very time, so a walk in the order of ids need not pass the others.
    query.live === "true" &&
      sql`id >= ${firstIdAt(from ?? 0)}::uuid AND id < ${firstIdAt(to ?? 2 ** 48 - 1)}::uuid`,
    model &&
      sql`(${model} IN (producer, judge, planner) OR ${model} = ANY(string_to_array(substr(scale, strpos(scale, ' by ') + 4), ' + ')))`,
  ];
  const runs = withTags("run", await findTagFilter(db, query.tag));
  return sql`${runs} r WHERE ${Prisma.join(conditions.filter(Boolean), " AND ")}`;
}

/** Takes the meaning from LIKE's wildcards. */
function literally(text: string): string {
  return text.replace(/[\\%_]/g, "\\$&");
}
