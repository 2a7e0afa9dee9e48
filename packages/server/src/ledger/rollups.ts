import { Prisma } from "@crosscheck/db/database";

/** A table of sums over the settled calls. Writing, checking and rebuilding all come from this description. */
export interface Rollup {
  table: string;
  /** Joined to each call `c`, to count it in several rows. */
  spread: string;
  /** SQL by column. */
  keys: Record<string, string>;
  sums: Record<string, string>;
}

/**
 * The lengths of the periods, in minutes. A quarter of an hour adds up to whole days in every time zone, and
 * each length is eight of the one before, so any range is a few dozen periods however many calls it holds.
 */
export const grains: readonly number[] = [15, 120, 960, 7680, 61_440];

const inPeriods = {
  spread: `(VALUES ${grains.map((minutes) => `(${minutes})`).join(", ")}) g(minutes)`,
  keys: {
    minutes: "g.minutes",
    period: `date_bin(make_interval(mins => g.minutes), c."startedAt", 'epoch')`,
    projectId: 'c."projectId"',
  },
};

const reported = '(c."inputTokens" IS NOT NULL AND c."outputTokens" IS NOT NULL)';
const known = (column: string): string => `coalesce(c."${column}", 0)`;

const counts = {
  calls: "1",
  inputTokens: known("inputTokens"),
  outputTokens: known("outputTokens"),
  costUsd: known("costUsd"),
  uncostedCalls: '(c."costUsd" IS NULL)::int',
};

const totals = {
  ...counts,
  unknownCalls: `(NOT ${reported})::int`,
  clientCalls: "(c.source = 'client')::int",
};

/** What a call `c` takes from a budget, as `chargeOf` has it. */
const charges = {
  chargedUsd: 'coalesce(c."costUsd", c."heldUsd", 0)',
  chargedTokens: `greatest(${known("inputTokens")}::bigint + ${known("outputTokens")}, CASE WHEN NOT ${reported} THEN c."heldTokens" END)`,
};

export const charged: Record<"usd" | "tokens", Prisma.Sql> = {
  usd: Prisma.raw(charges.chargedUsd),
  tokens: Prisma.raw(charges.chargedTokens),
};

/** The part of that which is not booked. */
export const held: typeof charged = {
  usd: Prisma.raw(`${charges.chargedUsd} - ${known("costUsd")}`),
  tokens: Prisma.raw(`${charges.chargedTokens} - ${known("inputTokens")} - ${known("outputTokens")}`),
};

/** What tells how far a sum can be relied on, and so divides every one that is shown. */
const states = { source: "c.source", pricing: "c.pricing", reported };

export const usageRollup: Rollup = {
  table: "usage_rollup",
  spread: inPeriods.spread,
  keys: {
    ...inPeriods.keys,
    ...states,
    model: "c.model",
    stage: "c.stage",
    purpose: "c.purpose",
    local: "c.local",
    discarded: "c.discarded",
  },
  sums: {
    ...counts,
    cachedTokens: known("cachedTokens"),
    cacheWriteTokens: known("cacheWriteTokens"),
    reasoningTokens: known("reasoningTokens"),
    durationMs: known("durationMs"),
    passedRuns: "c.passed::int",
  },
};

export const personRollup: Rollup = {
  ...usageRollup,
  table: "person_rollup",
  keys: { ...inPeriods.keys, ...states, personId: 'c."personId"' },
};

export const seriesRollup: Rollup = { table: "series_rollup", ...inPeriods, sums: totals };

/** For a call `c` that a worker made for a live run, the id of the budget that limits those. */
export const sampleAccount: string = `CASE WHEN c.purpose = 'live' AND (c.role <> 'producer' OR c.attempt > 1)
  THEN left(encode(sha256(uuid_send(c."projectId")), 'hex'), 32)::uuid END`;

const accountRollup: Rollup = {
  table: "account_rollup",
  spread: `LATERAL (
    SELECT c."projectId", date_trunc('month', c."startedAt", 'UTC')
    UNION ALL SELECT ${sampleAccount}, date_trunc('month', c."startedAt", 'UTC') WHERE ${sampleAccount} IS NOT NULL
    UNION ALL SELECT c."batchId", 'epoch' WHERE c."batchId" IS NOT NULL) a(id, month)`,
  keys: { id: "a.id", month: "a.month" },
  sums: { ...totals, ...charges },
};

export const rollups: readonly Rollup[] = [usageRollup, personRollup, seriesRollup, accountRollup];

/** Joins SQL made for each column, which is handed over in quotes. */
export function eachColumn(
  columns: Record<string, string>,
  write: (column: string, sql: string) => string = (column) => column,
  separator = ", ",
): Prisma.Sql {
  return Prisma.raw(
    Object.entries(columns)
      .map(([name, sql]) => write(`"${name}"`, sql))
      .join(separator),
  );
}

/** A rollup's rows for the settled calls in `source`. Each of the `moves` counts `weight` times. */
export function rowsFor({ spread, keys, sums }: Rollup, source: "call" | "moves"): Prisma.Sql {
  const weight = source === "moves" ? "c.weight" : "1";
  return Prisma.sql`
    SELECT ${eachColumn(keys, (column, sql) => `${sql} AS ${column}`)},
      ${eachColumn(sums, (column, sql) => `sum(${weight} * ${sql}) AS ${column}`)}
    FROM ${Prisma.raw(`${source} c CROSS JOIN ${spread}`)} WHERE c.status <> 'pending'
    GROUP BY ${eachColumn(keys, (_, sql) => sql)}`;
}

/** Adds rows to a rollup. Every writer does so in one order, which rules out a deadlock. */
export function addTo({ table, keys, sums }: Rollup, rows: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    INSERT INTO ${Prisma.raw(table)} AS r (${eachColumn(keys)}, ${eachColumn(sums)})
    SELECT * FROM (${rows}) added WHERE ${eachColumn(sums, (column) => `${column} <> 0`, " OR ")}
    ORDER BY ${eachColumn(keys)}
    ON CONFLICT (${eachColumn(keys)}) DO UPDATE
    SET ${eachColumn(sums, (column) => `${column} = r.${column} + excluded.${column}`)}`;
}
