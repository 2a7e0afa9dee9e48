import { Prisma } from "@crosscheck/db/database";
import { grains } from "./rollups";

/** From `from` up to but not including `to`, in milliseconds since 1970. */
export interface TimeRange {
  from: number;
  to: number;
}

const minute = 60_000;

/** Back to the start of the rollups' shortest period. */
export function onPeriod(time: number): number {
  const length = (grains[0] ?? 1) * minute;
  return Math.floor(time / length) * length;
}

/** Covers a range with as few periods as can be: the longest that fit, and shorter ones at both ends. */
export function spansOf(
  { from, to }: TimeRange,
  level: number = grains.length - 1,
): (TimeRange & { minutes: number })[] {
  const minutes = grains[level];
  if (minutes === undefined || from >= to) return [];
  const length = minutes * minute;
  const inner = { from: Math.ceil(from / length) * length, to: Math.floor(to / length) * length };
  if (inner.from >= inner.to) return spansOf({ from, to }, level - 1);
  return [
    ...spansOf({ from, to: inner.from }, level - 1),
    { ...inner, minutes },
    ...spansOf({ from: inner.to, to }, level - 1),
  ];
}

/** The spans `s` of the ranges, each with its range's `index`, as a table. */
export function spansTable(ranges: TimeRange[]): Prisma.Sql {
  const spans = ranges.flatMap((range, index) => spansOf(range).map((span) => ({ ...span, index })));
  return Prisma.sql`jsonb_to_recordset(${JSON.stringify(spans)}::jsonb) AS s(index int, minutes int, "from" float8, "to" float8)`;
}

export function inSpan(time: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`${time} >= to_timestamp(s."from" / 1000) AND ${time} < to_timestamp(s."to" / 1000)`;
}
