import { InputError } from "@crosscheck/core/input-error";
import { costOf } from "@crosscheck/core/ledger/price";
import { knownCounts, type Totals } from "@crosscheck/core/ledger/totals";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import Big from "big.js";
import { loadPriceBook } from "../models/prices";
import type { Services } from "../platform/services";
import { findProject, listProjects } from "../team/projects";
import { type CostGroup, type CostReport, type CostSummary, costsQuerySchema } from "./cost-report-schema";
import { tokenEstimates } from "./estimates";
import { listProjectBudgets } from "./project-budgets";
import { type ReportPeriod, reportPeriods } from "./report-period";
import { listedValues, sumByTag, withRest } from "./sum-by-tag";
import { type Division, type Groups, sumSeries, sumUsage, wholeOf } from "./sum-usage";
import { findTagFilter } from "./tag-filter";
import { noUsage, type Usage } from "./usage";

/** What the local models' tokens come to at a hosted model's plain rates. Nothing is booked. */
export async function priceAsHosted(
  services: Services,
  model: string,
  local: Map<string, Usage>,
): Promise<CostReport["hosted"]> {
  const found = await (await loadPriceBook(services))({ id: model, vendor: model.split("/")[0] });
  if (!found || "perHour" in found)
    throw new InputError(`${model} has no price per token. Name a hosted model, such as openai/gpt-4o-mini.`);
  // A tier goes by the size of one call, and caches differ, so neither can be applied to a sum.
  const price = { inputPerMillion: found.inputPerMillion, outputPerMillion: found.outputPerMillion };
  const models = [...local]
    .map(([name, usage]) => {
      const { input: inputTokens, output: outputTokens } = knownCounts(usage);
      return { model: name, usage, approximateUsd: costOf({ inputTokens, outputTokens }, price) };
    })
    .sort((a, b) => Number(b.approximateUsd) - Number(a.approximateUsd));
  const known = models.flatMap((row) => row.approximateUsd ?? []);
  const approximateUsd =
    known.length === 0 ? null : known.reduce((sum, usd) => sum.plus(usd), new Big(0)).toFixed();
  return { model, price, models, approximateUsd };
}

const divisions: Division[] = [
  "all",
  "discarded",
  "model",
  "localModel",
  "stage",
  "project",
  "person",
  "purpose",
];

export async function getCostReport(services: Services, input: unknown): Promise<CostReport> {
  const { prisma } = services.database;
  const query = parseInput(costsQuerySchema, input);
  const { current, previous, step } = reportPeriods(query);
  const projectId = query.project ? (await findProject(prisma, query.project)).id : undefined;
  const filter = { projectId, tag: await findTagFilter(prisma, query.tag) };
  const [[now, before], series, projects, people, budgets, estimates, byTag] = await Promise.all([
    sumUsage(prisma, [current.range, previous.range], filter, divisions),
    sumSeries(prisma, [...current.steps, ...previous.steps], filter),
    listProjects(prisma),
    prisma.user.findMany({ select: { id: true, name: true } }),
    listProjectBudgets(prisma, projectId),
    tokenEstimates(prisma, current.range, filter),
    query.groupBy ? sumByTag(prisma, current.range, filter, query.groupBy, listedValues) : null,
  ]);
  const by = (division: Division, named: { id: string; name: string }[] = []): CostGroup[] =>
    sideBySide(now?.(division), before?.(division), new Map(named.map(({ id, name }) => [id, name])));
  return {
    ...summarise(current, now, series),
    timeZone: query.timeZone,
    step,
    previous: summarise(previous, before, series.slice(current.steps.length)),
    by: {
      model: by("model"),
      stage: by("stage"),
      project: by("project", projects),
      person: by("person", people),
      purpose: by("purpose"),
    },
    byTag: byTag && withRest(byTag, wholeOf(now)),
    budgets,
    estimates,
    hosted: query.hosted
      ? await priceAsHosted(services, query.hosted, now?.("localModel") ?? new Map())
      : null,
  };
}

function summarise(
  { from, to, steps }: ReportPeriod,
  groups: Groups | undefined,
  series: Totals[],
): CostSummary {
  const work = groups?.("purpose").get("work") ?? noUsage;
  const { costUsd, passedRuns } = work;
  const tokens = knownCounts(work).total;
  return {
    from,
    to,
    usage: wholeOf(groups),
    discarded: wholeOf(groups, "discarded"),
    perVerifiedResult:
      passedRuns === 0
        ? null
        : {
            costUsd: costUsd && new Big(costUsd).div(passedRuns).round(15).toFixed(),
            tokens: tokens && Math.round(tokens / passedRuns),
            of: work,
          },
    series: steps.map((part, index) => ({
      from: new Date(part.from).toISOString(),
      to: new Date(part.to).toISOString(),
      usage: series[index] ?? noUsage,
    })),
  };
}

function sideBySide(
  now: Map<string, Usage> = new Map(),
  before: Map<string, Usage> = new Map(),
  names: Map<string, string>,
): CostGroup[] {
  const tokens = ({ usage }: CostGroup): number => usage.inputTokens + usage.outputTokens;
  return [...new Set([...now.keys(), ...before.keys()])]
    .map((id) => ({
      id,
      name: names.get(id) ?? id,
      usage: now.get(id) ?? noUsage,
      previous: before.get(id) ?? noUsage,
    }))
    .sort(
      (a, b) =>
        Number(b.usage.costUsd) - Number(a.usage.costUsd) ||
        tokens(b) - tokens(a) ||
        a.name.localeCompare(b.name),
    );
}
