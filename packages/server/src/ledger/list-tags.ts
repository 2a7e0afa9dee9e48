import { Prisma, type Transaction } from "@crosscheck/db/database";
import { z } from "zod";
import { tagPairs } from "./rollups";

export const tagListSchema = z.object({
  items: z.array(
    z.object({
      name: z.string(),
      values: z.array(z.string()).describe("Up to 20 that are common or recent. There may be many more."),
    }),
  ),
});

export type TagList = z.infer<typeof tagListSchema>;

/** The tags in use, to offer in a filter. It steps from name to name in the index, and reads no name's values. */
export async function listTags(db: Transaction): Promise<TagList> {
  const items = await db.$queryRaw<TagList["items"]>`
    WITH RECURSIVE names AS (
      SELECT min(name) AS name FROM tag_rollup
      UNION ALL SELECT (SELECT min(name) FROM tag_rollup WHERE name > n.name) FROM names n WHERE name IS NOT NULL
    ), pairs AS (
      (SELECT tag FROM common_tag LIMIT 2000)
      UNION SELECT unnest(${Prisma.raw(tagPairs)}) FROM (
        (SELECT tags FROM call ORDER BY id DESC LIMIT 100)
        UNION (SELECT tags FROM run WHERE tags IS NOT NULL ORDER BY id DESC LIMIT 100)) c
    )
    SELECT name, coalesce((array_agg(value ORDER BY value) FILTER (WHERE value IS NOT NULL))[:20], '{}') AS values FROM (
      SELECT split_part(tag, '=', 1) AS name, substr(tag, strpos(tag, '=') + 1) AS value FROM pairs
      UNION ALL (SELECT name, NULL FROM names WHERE name IS NOT NULL LIMIT 100)) tags
    GROUP BY name ORDER BY name LIMIT 100`;
  return { items };
}
