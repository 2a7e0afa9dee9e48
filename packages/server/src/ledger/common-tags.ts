import { type Database, Prisma } from "@crosscheck/db/database";
import { addTo, grains, rollups, rowsFor, tagPairs } from "./rollups";
import { withTags } from "./tag-filter";

/** With fewer calls than this, a tag's calls are read sooner than rows of its own would be kept up. */
export const commonFrom = 500;

const lockNotAvailable = "55P03";

const pairOf = (tag: string): Record<string, string> => ({
  [tag.slice(0, tag.indexOf("="))]: tag.slice(tag.indexOf("=") + 1),
});

/**
 * Gives the tags that have become common their own rows in the rollups. It looks at some of those on the latest
 * calls, the frequent ones more often. Figures are the same before and after: only their speed differs.
 */
export async function findCommonTags(
  database: Database,
  least: number = commonFrom,
  most = 30,
): Promise<void> {
  const longest = Prisma.sql`tag_rollup WHERE name = split_part(tag, '=', 1) AND minutes = ${grains.at(-1)}`;
  const found = await database.prisma.$queryRaw<{ tag: string }[]>`
    SELECT tag FROM (
      SELECT tag FROM (SELECT tags FROM call ORDER BY id DESC LIMIT 1000) c, unnest(${Prisma.raw(tagPairs)}) tag
      WHERE c.tags IS NOT NULL GROUP BY tag
      HAVING NOT EXISTS (SELECT FROM common_tag known WHERE known.tag = tag.tag)
      ORDER BY count(*) * random() DESC LIMIT ${most}) seen
    WHERE ${least} <= (
      SELECT sum(calls) FROM ${longest} AND value = substr(tag, strpos(tag, '=') + 1) AND period = ANY(ARRAY(
        SELECT generate_series(min(period), max(period), make_interval(mins => ${grains.at(-1)})) FROM ${longest})))`;
  for (const { tag } of found) {
    try {
      await makeCommon(database, tag);
    } catch (error) {
      if (String(error).includes(lockNotAvailable)) return;
      throw error;
    }
  }
}

async function makeCommon({ prisma, mode }: Database, tag: string): Promise<void> {
  await prisma.$transaction(
    async (tx) => {
      if (mode === "postgres") await tx.$executeRaw`SET LOCAL idle_in_transaction_session_timeout = '10s'`;
      // Whoever moves a rollup reads this table, so each change is either summed here or sees the tag. All of them
      // wait behind this lock, so it gives up soon, as beside a backup, and the next look tries again.
      await tx.$executeRaw`SET LOCAL lock_timeout = '100ms'`;
      await tx.$executeRaw`LOCK TABLE common_tag`;
      if ((await tx.commonTag.createMany({ data: [{ tag }], skipDuplicates: true })).count === 0) return;
      for (const rollup of rollups.filter(({ keys }) => "tag" in keys)) {
        const rows = rowsFor(rollup, withTags(rollup.of.table, { tags: pairOf(tag), isRare: true }));
        await tx.$executeRaw(addTo(rollup, Prisma.sql`SELECT * FROM (${rows}) every WHERE tag = ${tag}`));
      }
    },
    { timeout: 600_000 },
  );
}
