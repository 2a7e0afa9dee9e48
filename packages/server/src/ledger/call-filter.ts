import { Prisma } from "@crosscheck/db/database";
import { personRollup, usageRollup } from "./rollups";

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
  batchId?: string;
  runIds?: string[];
}

/** SQL over a call `c` for each key of the rollups that divide usage. */
export const callKeys: Record<string, string> = { ...usageRollup.keys, ...personRollup.keys };

export function columnsOf(filter: CallFilter): string[] {
  return Object.entries(filter).flatMap(([column, value]) => (value === undefined ? [] : column));
}

/** The filter as a condition on a call `c`, or on a rollup's row. */
export function conditionOf(filter: CallFilter, on: "call" | "rollup"): Prisma.Sql {
  const conditions = Object.entries(filter).flatMap(([column, value]) => {
    if (value === undefined) return [];
    if (column === "runIds") return Prisma.sql`c."runId" = ANY(${value}::uuid[])`;
    if (column === "batchId") return Prisma.sql`c."runId" IN (SELECT id FROM run WHERE "batchId" = ${value})`;
    return Prisma.sql`${Prisma.raw((on === "call" && callKeys[column]) || `"${column}"`)} = ${value}`;
  });
  return Prisma.join([Prisma.sql`true`, ...conditions], " AND ");
}
