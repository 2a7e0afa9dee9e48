import { Prisma, type Transaction } from "@crosscheck/db/database";
import { firstIdAt } from "../ledger/estimates";
import { findTagFilter, withTags } from "../ledger/tag-filter";
import type { Actor } from "../platform/actor";
import { findProject } from "../team/projects";
import { hasResult } from "./has-result";
import type { RunsQuery } from "./list-runs";
import { hasLetters, hasWords, wordsOf } from "./match-words";
import { withheldFrom } from "./review/withhold";

const { sql } = Prisma;

/** How many of the newest runs a search reads, and how many matches it takes from the indexes, before it tries another way. */
const usualMost = { recent: 2000, indexed: 2000, walked: 30_000 };

const asked = `task || E'\\n' || coalesce("caseId", '')`;

/** Spelled as in `run_search_idx`. */
const indexed = {
  text: `${asked} || E'\\n' || coalesce(reason, '')`,
  models: sql`(ARRAY[producer, judge, planner] || string_to_array(substr(scale, strpos(scale, ' by ') + 4), ' + '))`,
};

const hasModel = (model: string): Prisma.Sql => sql`${indexed.models} @> ARRAY[${model}::text]`;

/** The ids of the runs that match, newest first. */
export async function findRunIds(
  db: Transaction,
  { model, ...query }: RunsQuery,
  count: number,
  reader: Actor | undefined,
  most: typeof usualMost = usualMost,
): Promise<string[]> {
  const newest = async (source: Prisma.Sql, limit = count): Promise<string[]> => {
    const rows = await db.$queryRaw<
      { id: string }[]
    >`SELECT id::text FROM (${source}) r ORDER BY r.id DESC LIMIT ${limit}`;
    return rows.map(({ id }) => id);
  };
  const runs = await selectRuns(db, query, reader);
  const words = wordsOf(query.q ?? "");
  if (words.length === 0 && !model) return newest(sql`SELECT id FROM ${runs}`);
  const ofModel = model ? hasModel(model) : sql`true`;

  const idStart = /^[\da-f]{8}(?:-[\da-f]{4}){1,3}(?:-[\da-f]{12})?$|^[\da-f]{8}$/i.exec(query.q ?? "")?.[0];
  const [low, high] = ["0", "f"].map((digit) => idStart?.replaceAll("-", "").padEnd(32, digit));
  const byId = idStart
    ? await newest(sql`SELECT id FROM ${runs} AND ${ofModel} AND id BETWEEN ${low}::uuid AND ${high}::uuid`)
    : [];
  if (byId.length > 0) return byId;

  const inRun = hasWords(indexed.text, words);
  const inTranscript = words.length > 0 ? hasWords("search", words) : sql`false`;
  // Being found by its reason would give a withheld verdict away.
  const allowed = sql`${ofModel} AND (NOT ${withheldFrom(reader)} OR ${hasWords(asked, words)})`;

  const amongNewest = (read: number): Promise<string[]> =>
    newest(sql`
      SELECT id FROM (SELECT id, task, "caseId", reason, producer, judge, planner, scale FROM ${runs} ORDER BY id DESC LIMIT ${read}) r
      WHERE (${inRun} OR EXISTS (SELECT FROM draft WHERE "runId" = r.id AND search <> '' AND ${inTranscript} OFFSET 0)) AND ${allowed}`);
  // Each part has its index. The offsets keep the planner from reading all runs in order instead.
  const everywhere = (limit: number | null): Prisma.Sql => sql`
    (SELECT id FROM (SELECT * FROM ${runs} AND reason IS NOT NULL AND ${inRun} AND ${hasLetters(indexed.text, words)} AND ${allowed} OFFSET 0) r LIMIT ${limit})
    UNION (SELECT id FROM ${runs} AND reason IS NULL AND ${inRun} AND ${allowed} OFFSET 0)
    UNION (SELECT id FROM ${runs} AND ${allowed}
      AND id = ANY(ARRAY(SELECT "runId" FROM draft WHERE search IS NOT NULL AND ${inTranscript} AND ${hasLetters("search", words)})) OFFSET 0)`;

  // Reading in order costs by the runs that are passed over, and the indexes by the matches, so they take turns.
  const recent = await amongNewest(most.recent);
  if (recent.length === count) return recent;
  const few = await newest(everywhere(most.indexed), most.indexed);
  if (few.length < most.indexed) return few.slice(0, count);
  const walked = await amongNewest(most.walked);
  return walked.length === count ? walked : newest(everywhere(null));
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
    // A referee's runs are listed only when its batch is asked for. Naming the others would have their whole index read.
    batch ? sql`"batchId" = ${batch}::uuid` : sql`purpose NOT IN ('audit', 'trial', 'referee')`,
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
    model && hasModel(model),
  ];
  const runs = withTags("run", await findTagFilter(db, query.tag));
  return sql`${runs} r WHERE ${Prisma.join(conditions.filter(Boolean), " AND ")}`;
}
