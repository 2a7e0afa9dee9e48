import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Outcome } from "@crosscheck/core/reviews/outcome";
import { caveatOf } from "@crosscheck/core/run/decide";
import type { Verdict } from "@crosscheck/core/run/run-event";
import { Prisma } from "@crosscheck/db/database";
import { z } from "zod";
import type { Actor } from "../platform/actor";
import type { Services } from "../platform/services";
import { filterSql, freeFor, groupOfItem, queueFilterSchema } from "./queue-filter";

export interface QueueEntry {
  id: string;
  title: string;
  /** Null, like `cause` and `reason`, while the item is blind. */
  verdict: Verdict | null;
  cause: string | null;
  reason: string | null;
  caveat: string | null;
  outcome: Outcome | null;
  assignee: string | null;
  /** Who has taken it, while their claim lasts. */
  claimer: string | null;
  comments: number;
}

export interface QueueGroup {
  /** A cause, `blind`, `passed`, or `decided` for the one group of decided items. */
  cause: string;
  verdict: Verdict | null;
  /** Set for live failures of one check, prompt and model. Unless it is the filter, one stands for them all. */
  like: string | null;
  /** The model of those. */
  model: string | null;
  count: number;
  /** Those of them that someone else has taken. */
  taken: number;
  /** The newest item counted. A decision on the group covers none that came later. */
  upTo: string;
  entries: QueueEntry[];
}

export interface QueueView {
  groups: QueueGroup[];
  /** What the filters can offer. */
  causes: string[];
  models: string[];
}

export const queueQuerySchema = queueFilterSchema.extend({
  status: z.enum(["open", "decided"]).default("open"),
  /** Entries for each group. */
  limit: z.coerce.number().int().min(1).max(5000).default(25),
});

export async function listQueue(
  { database: { prisma } }: Services,
  actor: Actor,
  input: unknown,
): Promise<QueueView> {
  const { status, limit, ...filter } = parseInput(queueQuerySchema, input);
  const open = status === "open";
  const inStatus = open ? Prisma.sql`i.outcome IS NULL` : Prisma.sql`i.outcome IS NOT NULL`;
  const cause = open ? groupOfItem : Prisma.sql`'decided'::text`;
  const verdict = open ? Prisma.sql`CASE WHEN NOT i.blind THEN i.verdict END` : Prisma.sql`NULL::text`;
  const like = open ? Prisma.sql`i."likeKey"` : Prisma.sql`NULL::text`;
  const shown = Prisma.sql`CASE WHEN "like" IS NULL THEN ${limit}::int ELSE ${filter.like ? limit : 1}::int END`;
  const order = open ? Prisma.sql`id` : Prisma.sql`decided DESC, id DESC`;
  // Groups keep their places as their sizes change, so that the list does not jump under a reviewer.
  // The first entries are picked after grouping, since an ordered aggregate would sort the whole queue.
  const [groups, [options]] = await Promise.all([
    prisma.$queryRaw<(Omit<QueueGroup, "entries"> & { ids: string[] })[]>`
      SELECT cause, verdict::text, "like", CASE WHEN "like" IS NOT NULL THEN model END AS model, cardinality(ids) AS count, taken,
        (SELECT id FROM unnest(ids) id ORDER BY id DESC LIMIT 1)::text AS "upTo",
        ARRAY(SELECT id FROM unnest(ids, times) item(id, decided) ORDER BY ${order} LIMIT ${shown})::text[] AS ids
      FROM (
        SELECT ${cause} AS cause, ${verdict} AS verdict, ${like} AS "like", min(i.producer) AS model,
          array_agg(i.id) AS ids, array_agg(i."decidedAt") AS times,
          count(*) FILTER (WHERE NOT ${freeFor(actor)})::int AS taken
        FROM review_item i WHERE ${inStatus} AND ${filterSql(filter, actor)} GROUP BY 1, 2, 3) groups
      ORDER BY "like" IS NOT NULL, 2 NULLS LAST, 1, 3`,
    prisma.$queryRaw<{ causes: string[] | null; models: string[] | null }[]>`
      SELECT array_agg(DISTINCT cause) AS causes, array_agg(DISTINCT producer) FILTER (WHERE producer IS NOT NULL) AS models
      FROM (SELECT DISTINCT ${groupOfItem} AS cause, i.producer FROM review_item i WHERE ${inStatus}) kinds`,
  ]);
  const rows = await prisma.$queryRaw<(Omit<QueueEntry, "caveat"> & Parameters<typeof caveatOf>[0])[]>`
    SELECT i.id::text, r.title, r.judge, r."hasDemands", i.outcome::text, assignee.name AS assignee,
      CASE WHEN NOT i.blind THEN i.verdict::text END AS verdict, CASE WHEN NOT i.blind THEN a.reason END AS reason,
      CASE WHEN NOT i.blind THEN i.cause END AS cause, CASE WHEN i."claimedUntil" > now() THEN claimer.name END AS claimer,
      (SELECT count(*)::int FROM comment c WHERE c."itemId" = i.id) AS comments
    FROM review_item i JOIN run r ON r.id = i."runId" JOIN attempt a ON (a."runId", a.number) = (i."runId", i.attempt)
      LEFT JOIN "user" assignee ON assignee.id = i."assigneeId" LEFT JOIN "user" claimer ON claimer.id = i."claimerId"
    WHERE i.id = ANY(${groups.flatMap(({ ids }) => ids)}::uuid[])`;
  const entries = new Map(
    rows.map(({ judge, hasDemands, ...entry }) => [
      entry.id,
      { ...entry, caveat: caveatOf({ judge, hasDemands }) },
    ]),
  );
  return {
    groups: groups.map(({ ids, ...group }) => ({
      ...group,
      entries: ids.flatMap((id) => entries.get(id) ?? []),
    })),
    causes: options?.causes ?? [],
    models: options?.models ?? [],
  };
}
