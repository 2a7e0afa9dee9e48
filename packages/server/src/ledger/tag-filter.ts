import { parseTagHeader, type Tags, tagNameSchema } from "@crosscheck/core/case/tags";
import { Prisma, type Transaction } from "@crosscheck/db/database";
import { z } from "zod";

export const tagQuerySchema = z.object({
  tag: z
    .string()
    .max(10_000)
    .optional()
    .describe("Only what has all of these tags, written `a=b,c=d`. `%2C` is a comma in a value."),
  groupBy: tagNameSchema.optional().describe("A tag's name, to divide the figures by its values."),
});

export interface TagFilter {
  tags: Tags;
  /** The one tag as `name=value`, where the rollups have rows for it. */
  common: string | null;
  /** Whether one of the tags is on so few calls that the index finds them all at once. */
  isRare: boolean;
}

export async function findTagFilter(
  db: Transaction,
  text: string | undefined,
): Promise<TagFilter | undefined> {
  const tags = parseTagHeader(text);
  const pairs = Object.entries(tags).map((pair) => pair.join("="));
  if (pairs.length === 0) return undefined;
  const isRare = (await db.commonTag.count({ where: { tag: { in: pairs } } })) < pairs.length;
  return { tags, isRare, common: pairs.length === 1 && !isRare ? pairs.join() : null };
}

/** The rows of a table that have the tags. The offset keeps the planner from walking all rows in order for a few. */
export function withTags(table: "call" | "run", filter?: Pick<TagFilter, "tags" | "isRare">): Prisma.Sql {
  if (!filter) return Prisma.raw(table);
  return Prisma.sql`(SELECT * FROM ${Prisma.raw(table)} WHERE tags @> ${JSON.stringify(filter.tags)}::jsonb
    ${Prisma.raw(filter.isRare ? "OFFSET 0" : "")})`;
}

/** A `tags` column as the API gives it. */
export function tagsOf(column: Prisma.JsonValue): Tags {
  return (column ?? {}) as Tags;
}
