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

/** The values of a statement, gathered while it is written. */
export class SqlValues {
  readonly values: unknown[] = [];

  /** Gives the SQL that stands for the value. */
  add(value: unknown): string {
    return `$${this.values.push(value)}`;
  }
}

/** SQL over a call `c` for each key of the rollups that divide usage. */
export const callKeys: Record<string, string> = { ...usageRollup.keys, ...personRollup.keys };

export function columnsOf(filter: CallFilter): string[] {
  return Object.entries(filter).flatMap(([column, value]) => (value === undefined ? [] : column));
}

/** The filter as a condition on a call `c`, or on a rollup's row. */
export function conditionOf(filter: CallFilter, on: "call" | "rollup", parameters: SqlValues): string {
  const conditions = Object.entries(filter).flatMap(([column, wanted]) => {
    if (wanted === undefined) return [];
    const value = parameters.add(wanted);
    if (column === "runIds") return `c."runId" = ANY(${value}::uuid[])`;
    if (column === "batchId") return `c."runId" IN (SELECT id FROM run WHERE "batchId" = ${value})`;
    return `${on === "call" ? callKeys[column] : `"${column}"`} = ${value}`;
  });
  return ["true", ...conditions].join(" AND ");
}
