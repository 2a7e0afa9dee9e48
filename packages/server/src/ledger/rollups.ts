import { Prisma } from "@crosscheck/db/database";

/** A table of sums over settled calls or finished runs. Writing, checking and rebuilding all come from this description. */
export interface Rollup {
  table: string;
  /** The rows `c` that it sums, and their time. */
  of: { table: "call" | "run"; where: string; time: string };
  /** Joined to each of their sums `t` from `sumQuarters`, to count it in several rows `g`, or in none. */
  spread: string;
  /** The columns of `t` that only the spread reads. */
  by?: Record<string, string>;
  /** SQL by column. */
  keys: Record<string, string>;
  sums: Record<string, string>;
}

/**
 * The lengths of the periods, in minutes. A quarter of an hour adds up to whole days in every time zone, and
 * each length is eight of the one before, so any range is a few dozen periods however many calls it holds.
 */
export const grains: readonly number[] = [15, 120, 960, 7680, 61_440];

const settled = { table: "call", where: "c.status <> 'pending'", time: 'c."startedAt"' } as const;

/** Each tag of a row `c`, as `name=value`. */
export const tagPairs = "ARRAY(SELECT key || '=' || value FROM jsonb_each_text(c.tags))";

const eachGrain = `(VALUES ${grains.map((minutes) => `(${minutes})`).join(", ")}) g(minutes)`;

const periodKeys = {
  minutes: "g.minutes",
  period: "date_bin(make_interval(mins => g.minutes), t.quarter, 'epoch')",
  projectId: 'c."projectId"',
};

/**
 * Every row counts under the tag '', and again under each of its common tags. A rare one, such as most customers,
 * would add more rows to the rollups than it has calls, so its figures come from the calls themselves.
 */
const inPeriods = {
  of: settled,
  spread: `${eachGrain} WHERE t.common`,
  keys: { tag: "t.tag", ...periodKeys },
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
  ...inPeriods,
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
  of: settled,
  spread: `LATERAL (VALUES
    (t."projectId", date_trunc('month', t.quarter, 'UTC')), (t.sample, date_trunc('month', t.quarter, 'UTC')), (t."batchId", 'epoch')
  ) g(id, month) WHERE t.tag = '' AND g.id IS NOT NULL`,
  by: { projectId: 'c."projectId"', sample: sampleAccount, batchId: 'c."batchId"' },
  keys: { id: "g.id", month: "g.month" },
  sums: { ...totals, ...charges },
};

const pricedTotals = {
  ...totals,
  freeCalls: "(c.pricing = 'free')::int",
  unpricedCalls: "(c.pricing = 'unpriced')::int",
};

export const tagRollup: Rollup = {
  table: "tag_rollup",
  of: { ...settled, where: `${settled.where} AND c.tags IS NOT NULL` },
  spread: `${eachGrain} WHERE t.tag <> ''`,
  keys: {
    name: "split_part(t.tag, '=', 1)",
    value: "substr(t.tag, strpos(t.tag, '=') + 1)",
    ...periodKeys,
    model: "c.model",
    purpose: "c.purpose",
  },
  sums: pricedTotals,
};

/** The milliseconds that an application's call `c` took, where it was answered. */
export const latency = `CASE WHEN c.status = 'completed' AND c.role = 'producer' THEN c."durationMs" END`;

/** In milliseconds. Stored rows count by these, so they can change only with a migration. */
export const latencyBounds: readonly number[] = [
  10, 25, 50, 100, 150, 220, 330, 500, 700, 1000, 1400, 2000, 2800, 4000, 5600, 8000, 11_000, 16_000, 23_000,
  32_000, 45_000, 64_000, 120_000, 300_000,
];

export const liveRollup: Rollup = {
  table: "live_rollup",
  of: { ...settled, where: `${settled.where} AND c.purpose = 'live'` },
  spread: `${inPeriods.spread} AND t.purpose = 'live'`,
  by: { purpose: "c.purpose" },
  keys: { ...inPeriods.keys, model: "c.model" },
  sums: {
    ...pricedTotals,
    failedCalls: "(c.status = 'failed')::int",
    timedCalls: `(${latency} IS NOT NULL)::int`,
    ...Object.fromEntries(latencyBounds.map((ms) => [`within${ms}`, `(${latency} <= ${ms} IS TRUE)::int`])),
  },
};

export const resultRollup: Rollup = {
  table: "result_rollup",
  ...inPeriods,
  of: { table: "run", where: "c.purpose = 'live' AND c.status = 'finished'", time: 'c."createdAt"' },
  keys: {
    ...inPeriods.keys,
    model: "coalesce(c.producer, '')",
    verdict: "c.verdict::text",
    cause: "coalesce(c.cause, '')",
  },
  sums: { runs: "1" },
};

export const callRollups: [Rollup, ...Rollup[]] = [
  usageRollup,
  personRollup,
  seriesRollup,
  accountRollup,
  tagRollup,
  liveRollup,
];

export const rollups: readonly Rollup[] = [...callRollups, resultRollup];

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

/** The keys that a row `c` has by itself. The others come from the spread. */
export function ownKeys(keys: Rollup["keys"]): Rollup["keys"] {
  return Object.fromEntries(Object.entries(keys).filter(([, sql]) => !/\b[gt]\./.test(sql)));
}

/**
 * Sums `source` by the shortest period and by tag, with the columns of all these rollups, of which the first takes
 * the most rows. Each row counts `weight` times. Spreading these few sums costs far less than spreading the rows.
 */
export function sumQuarters(wanted: [Rollup, ...Rollup[]], source: Prisma.Sql, weight: string): Prisma.Sql {
  const [{ of }] = wanted;
  const keys = Object.assign(
    { quarter: `date_bin('${grains[0]} minutes', ${of.time}, 'epoch')`, tag: "t.tag" },
    ...wanted.map(({ keys, by }) => ({ ...ownKeys(keys), ...by })),
  );
  const sums = Object.assign({}, ...wanted.map(({ sums }) => sums));
  return Prisma.sql`
    SELECT ${eachColumn(keys, (column, sql) => `${sql} AS ${column}`)},
      ${eachColumn(sums, (column, sql) => `sum(${weight} * ${sql}) AS ${column}`)},
      t.tag = '' OR EXISTS (SELECT FROM common_tag known WHERE known.tag = t.tag) AS common
    FROM ${source} c, LATERAL (
      SELECT '' UNION ALL SELECT key || '=' || value FROM jsonb_each_text(c.tags) WHERE c.tags IS NOT NULL) t(tag)
    WHERE ${Prisma.raw(of.where)} GROUP BY ${eachColumn(keys, (_, sql) => sql)}`;
}

/** A rollup's rows for the sums that `sumQuarters` gave. */
export function spreadOut({ spread, keys, sums }: Rollup, quarters: Prisma.Sql): Prisma.Sql {
  const own = ownKeys(keys);
  const from = { ...keys, ...Object.fromEntries(Object.keys(own).map((name) => [name, `t."${name}"`])) };
  return Prisma.sql`
    SELECT ${eachColumn(from, (column, sql) => `${sql} AS ${column}`)},
      ${eachColumn(sums, (column) => `sum(t.${column}) AS ${column}`)}
    FROM ${quarters} t CROSS JOIN ${Prisma.raw(spread)} GROUP BY ${eachColumn(from, (_, sql) => sql)}`;
}

/** A rollup's rows for what it sums in `source`, each of which counts `weight` times. */
export function rowsFor(
  rollup: Rollup,
  source: Prisma.Sql = Prisma.raw(rollup.of.table),
  weight = "1",
): Prisma.Sql {
  return spreadOut(rollup, Prisma.sql`(${sumQuarters([rollup], source, weight)})`);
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
