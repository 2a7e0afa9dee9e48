import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Database } from "@crosscheck/db/database";
import type { CallFilter } from "../ledger/call-filter";
import type { TimeRange } from "../ledger/spans";
import { listedValues, sumByTag, withRest } from "../ledger/sum-by-tag";
import { findTagFilter } from "../ledger/tag-filter";
import { noUsage, pricedTotalsSchema } from "../ledger/usage";
import type { Services } from "../platform/services";
import { resultsOf } from "../runs/results";
import { findProject, listProjects } from "../team/projects";
import { type LiveFigures, type LiveReport, liveQuerySchema } from "./live-report-schema";
import { type Part, sumCalls } from "./sum-calls";
import { sumResults, sumResultsByTag } from "./sum-results";

/** Counted from 1970, each is a few whole periods of the rollups, which a viewer's own days are not. */
const stepLengths = [15, 60, 360, 1440, 2880];
const longestStep = 15_360;
const mostSteps = 48;

const spanOf = ({ from, to }: TimeRange): { from: string; to: string } => ({
  from: new Date(from).toISOString(),
  to: new Date(to).toISOString(),
});

export async function getLiveReport({ database: { prisma } }: Services, input: unknown): Promise<LiveReport> {
  const query = parseInput(liveQuerySchema, input);
  const stepMinutes = stepLengths.find((minutes) => query.hours * 60 <= minutes * mostSteps) ?? longestStep;
  const [step, end] = [stepMinutes * 60_000, query.to ? Date.parse(query.to) : Date.now() + 1];
  const range = {
    from: Math.floor((end - query.hours * 3_600_000) / step) * step,
    to: Math.ceil(end / step) * step,
  };
  const steps = Array.from({ length: (range.to - range.from) / step }, (_, index) => ({
    from: range.from + index * step,
    to: range.from + (index + 1) * step,
  }));
  const filter = {
    projectId: query.project ? (await findProject(prisma, query.project)).id : undefined,
    model: query.model || undefined,
    tag: await findTagFilter(prisma, query.tag),
  };
  const [calls, endings, projects, byTag] = await Promise.all([
    sumCalls(prisma, range, steps, filter),
    sumResults(prisma, steps, filter),
    listProjects(prisma),
    query.groupBy ? divideByTag(prisma, range, filter, query.groupBy) : null,
  ]);

  const isOf =
    ({ index = null, model = null, projectId = null }: Partial<Part>) =>
    (row: Part): boolean =>
      row.index === index && row.model === model && row.projectId === projectId;
  const figuresOf = (part: Partial<Part>): LiveFigures => {
    const found = calls.figures.find(isOf(part));
    return {
      usage: found?.usage ?? pricedTotalsSchema.parse(noUsage),
      failedCalls: found?.failedCalls ?? 0,
      latency: found?.latency ?? null,
      results: resultsOf(endings.filter(isOf(part))),
    };
  };
  const by = (key: "model" | "projectId"): LiveReport["by"]["model"] =>
    [...new Set([...calls.figures, ...endings].flatMap((row) => row[key] ?? []))]
      .map((id) => ({
        id,
        name: projects.find((each) => each.id === id)?.name ?? id,
        ...figuresOf({ [key]: id }),
      }))
      .sort((a, b) => b.usage.calls - a.usage.calls || a.name.localeCompare(b.name));
  const whole = figuresOf({});
  return {
    ...spanOf(range),
    ...whole,
    stepMinutes,
    latencyIsExact: calls.isExact,
    series: steps.map((each, index) => ({ ...spanOf(each), ...figuresOf({ index }) })),
    by: { model: by("model"), project: by("projectId") },
    byTag: byTag && { ...withRest(byTag, whole.usage), groups: byTag.groups },
    failures: endings
      .filter((row) => isOf({})(row) && row.verdict === "failed")
      .map(({ cause, runs }) => ({ cause: cause ?? "", runs }))
      .sort((a, b) => b.runs - a.runs || a.cause.localeCompare(b.cause)),
  };
}

async function divideByTag(
  db: Database["prisma"],
  range: TimeRange,
  filter: CallFilter,
  name: string,
): Promise<Omit<NonNullable<LiveReport["byTag"]>, "rest">> {
  const listed = await sumByTag(db, range, { ...filter, purpose: "live" }, name, listedValues);
  const values = listed.groups.map(({ value }) => value);
  const endings = await sumResultsByTag(db, range, filter, name, values);
  const groups = listed.groups.map((group) => ({
    ...group,
    results: resultsOf(endings.filter(({ value }) => value === group.value)),
  }));
  return { ...listed, groups };
}
