import type { CaseMark } from "@crosscheck/core/batches/mark-case";
import { limits } from "@crosscheck/core/limits";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Transaction } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { z } from "zod";
import { modelIdSchema } from "../../platform/model-id-schema";
import type { Services } from "../../platform/services";
import { runningAmong } from "../batch-cache";
import { type BatchRecord, withoutRecipe } from "../batch-record";
import { presentBatches } from "../get-batch";
import { listSuitesRun } from "../list-batches";
import { type CaseLine, caseHistory, withTitles } from "./case-history";
import { caseTallies, type EarlierBatch, findRegression } from "./case-tallies";
import { caseDraftSummaries, draftSummaries, type ProducerDrafts } from "./draft-summaries";

const querySchema = z.object({
  suite: z.uuid("The suite must be a suite's id.").optional(),
  model: modelIdSchema.optional(),
  case: z.string().max(limits.caseId).overwrite(storable).optional(),
  mark: z.enum(["regressed", "flaky"]).optional(),
  cursor: z.coerce.number().int().min(0).default(0),
});

/** How far back the charts and the table of cases look. */
const window = { charts: 60, cases: 10 };
const pageSize = 50;

export interface HistoryPoint {
  id: string;
  name: string;
  suiteVersion: number | null;
  createdAt: string;
  /** `worseThan` is the earlier batch to compare with, when this one's cases clearly pass less than they last did. */
  series: (ProducerDrafts & { worseThan: string | null })[];
}

export interface History {
  /** Those that have been run, the most recent first. */
  suites: { id: string; name: string }[];
  suiteId: string | null;
  models: string[];
  /** Oldest first. The last ones are the columns of `cases`. */
  points: HistoryPoint[];
  /** Batches left out because they are running, were cancelled or were stopped by a budget. */
  unfinished: number;
  cases: (CaseLine & { title: string })[];
  marks: Record<CaseMark | "all", number>;
  nextCursor: string | null;
}

export async function getHistory({ database: { prisma } }: Services, input: unknown): Promise<History> {
  const query = parseInput(querySchema, input);
  const suites = await listSuitesRun(prisma);
  const suiteId = query.suite ?? suites[0]?.id ?? null;
  const { batches, unfinished, models } = await finishedBatches(prisma, suiteId, query.model);
  const ofModel = <Part extends { producer: string | null }>(parts: Part[]): Part[] =>
    parts.filter(({ producer }) => !query.model || producer === query.model);
  const summaries = await (query.case
    ? caseDraftSummaries(prisma, batches, query.case)
    : draftSummaries(prisma, batches));
  const tallies = (await caseTallies(prisma, batches)).map((parts) =>
    ofModel(parts).map((part) =>
      query.case ? { ...part, cases: part.cases.filter(([id]) => id === query.case) } : part,
    ),
  );

  const before = new Map<string | null, EarlierBatch[]>();
  const points = batches.map(({ id, name, suiteVersion, createdAt }, index) => {
    const series = ofModel(summaries[index] ?? []).map((summary) => {
      const part = tallies[index]?.find(({ producer }) => producer === summary.producer);
      const earlier = before.get(summary.producer) ?? [];
      if (part) before.set(summary.producer, [{ id, part }, ...earlier]);
      return { ...summary, worseThan: part ? findRegression(earlier, part) : null };
    });
    return { id, name, suiteVersion, createdAt: createdAt.toISOString(), series };
  });

  const lines = caseHistory(batches.slice(-window.cases), tallies.slice(-window.cases));
  const marked = (wanted?: CaseMark): CaseLine[] => lines.filter(({ mark }) => !wanted || mark === wanted);
  const [shown, end] = [marked(query.mark), query.cursor + pageSize];
  return {
    suites,
    suiteId,
    models,
    points,
    unfinished,
    cases: await withTitles(prisma, batches.slice(-window.cases), shown.slice(query.cursor, end)),
    marks: { all: lines.length, regressed: marked("regressed").length, flaky: marked("flaky").length },
    nextCursor: end < shown.length ? String(end) : null,
  };
}

/** Batches over stored drafts are left out: their outputs are not new, so they would count a result twice. */
async function finishedBatches(
  db: Transaction,
  suiteId: string | null,
  model: string | undefined,
): Promise<{ batches: BatchRecord[]; unfinished: number; models: string[] }> {
  if (!suiteId) return { batches: [], unfinished: 0, models: [] };
  const where = { suiteId, sourceId: null };
  const used = await db.batch.groupBy({ by: ["producers"], where });
  const latest = await db.batch.findMany({
    where: { ...where, producers: model ? { has: model } : undefined },
    omit: withoutRecipe,
    orderBy: { id: "desc" },
    take: window.charts,
  });
  // One that is running would be summed only to learn that.
  const running = await runningAmong(
    db,
    latest.map(({ id }) => id),
  );
  const ended = latest.filter(({ id }) => !running.has(id));
  const statuses = await presentBatches(db, ended);
  const batches = ended
    .filter((_, index) => statuses[index]?.status === "finished" && statuses[index].stoppedByBudget === 0)
    .reverse();
  const models = [...new Set(used.flatMap(({ producers }) => producers))].sort();
  return { batches, unfinished: latest.length - batches.length, models };
}
