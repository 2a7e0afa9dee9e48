import { Prisma } from "@crosscheck/db/database";
import { personRollup, usageRollup } from "./rollups";
import type { TagFilter } from "./tag-filter";

/** Which calls to take. All but the last two are keys of a rollup. */
export interface CallFilter {
  projectId?: string;
  personId?: string;
  model?: string;
  stage?: string;
  purpose?: string;
  source?: string;
  pricing?: string;
  reported?: boolean;
  discarded?: boolean;
  tag?: TagFilter;
  batchId?: string;
  runIds?: string[];
}

/** SQL over a call `c` for each key of the rollups that divide usage. */
export const callKeys: Record<string, string> = { ...usageRollup.keys, ...personRollup.keys };

export function columnsOf(filter: CallFilter): string[] {
  return Object.entries(filter).flatMap(([column, value]) => (value === undefined ? [] : column));
}

/** The filter, less its tags, as a condition. `keys` has the SQL for what is not simply a column. */
export function conditionOf({ tag: _, ...filter }: CallFilter, keys: Record<string, string>): Prisma.Sql {
  const conditions = Object.entries(filter).flatMap(([column, value]) => {
    if (value === undefined) return [];
    if (column === "runIds") return Prisma.sql`c."runId" = ANY(${value}::uuid[])`;
    return Prisma.sql`${Prisma.raw(keys[column] ?? `"${column}"`)} = ${value}`;
  });
  return Prisma.join([Prisma.sql`true`, ...conditions], " AND ");
}
