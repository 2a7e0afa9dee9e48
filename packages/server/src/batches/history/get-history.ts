import { type Column, columnKey, isIn } from "@crosscheck/core/batches/column";
import type { GitState } from "@crosscheck/core/batches/git-state";
import type { CaseMark } from "@crosscheck/core/batches/mark-case";
import { variantIdSchema } from "@crosscheck/core/case/variant";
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
import { type ColumnDrafts, caseDraftSummaries, draftSummaries } from "./draft-summaries";

const querySchema = z.object({
  suite: z.uuid("The suite must be a suite's id.").optional(),
  model: modelIdSchema.optional(),
  variant: variantIdSchema.optional(),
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
  git: GitState | null;
  createdAt: string;
  /** `worseThan` is the earlier batch to compare with, when this one's cases clearly pass less than they last did. */
  series: (ColumnDrafts & { worseThan: string | null })[];
}

export interface History {
  /** Those that have been run, the most recent first. */
  suites: { id: string; name: string }[];
  suiteId: string | null;
  models: string[];
  variants: string[];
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
  const { batches, unfinished, models, variants } = await finishedBatches(prisma, suiteId, query);
  const chosen = <Part extends Column>(parts: Part[]): Part[] =>
    parts.filter(isIn({ producer: query.model, variant: query.variant }));
  const summaries = await (query.case
    ? caseDraftSummaries(prisma, batches, query.case)
    : draftSummaries(prisma, batches));
  const tallies = (await caseTallies(prisma, batches)).map((parts) =>
    chosen(parts).map((part) =>
      query.case ? { ...part, cases: part.cases.filter(([id]) => id === query.case) } : part,
    ),
  );

  const before = new Map<string, EarlierBatch[]>();
  const points = batches.map(({ id, name, suiteVersion, git, createdAt }, index) => {
    const series = chosen(summaries[index] ?? []).map((summary) => {
      const part = tallies[index]?.find(isIn(summary));
      const earlier = before.get(columnKey(summary)) ?? [];
      if (part) before.set(columnKey(summary), [{ id, part }, ...earlier]);
      return { ...summary, worseThan: part ? findRegression(earlier, part) : null };
    });
    return {
      id,
      name,
      suiteVersion,
      git: git as GitState | null,
      createdAt: createdAt.toISOString(),
      series,
    };
  });

  const lines = caseHistory(batches.slice(-window.cases), tallies.slice(-window.cases));
  const marked = (wanted?: CaseMark): CaseLine[] => lines.filter(({ mark }) => !wanted || mark === wanted);
  const [shown, end] = [marked(query.mark), query.cursor + pageSize];
  return {
    suites,
    suiteId,
    models,
    variants,
    points,
    unfinished,
    cases: await withTitles(prisma, batches.slice(-window.cases), shown.slice(query.cursor, end)),
    marks: { all: lines.length, regressed: marked("regressed").length, flaky: marked("flaky").length },
    nextCursor: end < shown.length ? String(end) : null,
  };
}

/** Batches over stored drafts are left out, since their outputs are not new, and reruns, which are no fair sample. */
async function finishedBatches(
  db: Transaction,
  suiteId: string | null,
  { model, variant }: z.infer<typeof querySchema>,
): Promise<{ batches: BatchRecord[]; unfinished: number; models: string[]; variants: string[] }> {
  if (!suiteId) return { batches: [], unfinished: 0, models: [], variants: [] };
  const where = { suiteId, sourceId: null, rerunOf: null };
  const used = await db.batch.groupBy({ by: ["producers", "variants"], where });
  const latest = await db.batch.findMany({
    where: {
      ...where,
      producers: model ? { has: model } : undefined,
      variants: variant ? { has: variant } : undefined,
    },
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
  const variants = [...new Set(used.flatMap((each) => each.variants))].sort();
  return { batches, unfinished: latest.length - batches.length, models, variants };
}
