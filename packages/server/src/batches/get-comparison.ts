import { compareBatches, compareScores, pairCases } from "@crosscheck/core/batches/compare-batches";
import { changeSchema, comparisonSchema } from "@crosscheck/core/batches/comparison";
import { describeRefereeing } from "@crosscheck/core/batches/describe-comparison";
import { baselineColumn, pairColumns, pairName, worstFirst } from "@crosscheck/core/batches/pair-columns";
import { costPerVerified } from "@crosscheck/core/batches/summarize-batch";
import { totalsOf, totalsSchema } from "@crosscheck/core/ledger/totals";
import type { Transaction } from "@crosscheck/db/database";
import { z } from "zod";
import { batchTotals } from "../ledger/batch-totals";
import type { Actor } from "../platform/actor";
import type { Services } from "../platform/services";
import { withheldFrom } from "../runs/review/withhold";
import { type BatchRecord, withoutRecipe } from "./batch-record";
import { columnUsage } from "./column-usage";
import type { StoredResult } from "./load-results";
import { findSides, loadSide, pendingOf, type Side } from "./sides";

const spendSchema = z.object({ usage: totalsSchema, costPerVerifiedUsd: z.string().nullable() });

const name = z.string().nullable();

export const storedComparisonSchema = comparisonSchema.extend({
  producers: z
    .array(
      comparisonSchema.extend({
        producer: name,
        variant: name,
        baselineProducer: name,
        baselineVariant: name,
      }),
    )
    .describe(
      "Where a side has several columns (variant × producer), each one's comparison, the worst first. The other figures are then the first's, and `sentence` tells of all. Otherwise empty.",
    ),
  pending: z
    .int()
    .describe("Runs of either side that are still to come. The figures are provisional until it is 0."),
  changed: z.array(z.object({ caseId: z.string(), change: changeSchema.exclude(["unchanged"]) })),
  spend: z
    .object({ baseline: spendSchema, candidate: spendSchema })
    .describe("Over all runs, paired or not."),
  referee: z
    .object({
      judge: z.string(),
      batches: z
        .array(z.string())
        .describe("The referee's own batches: the baseline's, then the candidate's."),
      pending: z.int(),
      unscored: z.int().describe("Drafts that it failed to score."),
      score: comparisonSchema.shape.score,
      sentence: z.string(),
    })
    .nullable()
    .describe("The latest judge that was asked to score both sides' delivered drafts."),
});

export type StoredComparison = z.infer<typeof storedComparisonSchema>;

export async function getComparison(
  { database }: Services,
  id: string,
  input: unknown,
  reader?: Actor,
): Promise<StoredComparison> {
  const db = database.prisma;
  const sides = await findSides(db, id, input);
  const { comparison } = await compareSides(db, sides);
  const rows = await db.$queryRaw<{ caseId: string }[]>`
    SELECT "caseId" FROM run r WHERE "batchId" = ANY(${sides.map(({ batch }) => batch.id)}::uuid[]) AND ${withheldFrom(reader)}`;
  const hidden = new Set(rows.map(({ caseId }) => caseId));
  return { ...comparison, changed: comparison.changed.filter(({ caseId }) => !hidden.has(caseId)) };
}

type Rows = [before: StoredResult[], after: StoredResult[]];

/** Also gives the sides and the rows that the figures are of, which are one column's where there are several. */
export async function compareSides(
  db: Transaction,
  whole: [Side, Side],
): Promise<{ comparison: StoredComparison; sides: [Side, Side]; rows: Rows }> {
  const all: Rows = await Promise.all([loadSide(db, whole[0]), loadSide(db, whole[1])]);
  const several = whole.some(
    ({ batch, producer, variant }) =>
      (!producer && batch.producers.length > 1) || (!variant && batch.variants.length > 1),
  );
  const pairs = (several ? pairColumns(...all) : [])
    .map(({ before, after, ...names }) => ({
      before,
      after,
      figures: { ...names, ...compareBatches(before, after) },
    }))
    .sort((a, b) => worstFirst(a.figures, b.figures));
  const producers = pairs.map(({ figures }) => figures);
  const [worst] = pairs;
  const [before, after] = worst ? [worst.before, worst.after] : all;
  const baseline = worst ? { ...whole[0], ...baselineColumn(worst.figures) } : whole[0];
  const candidate = worst
    ? { ...whole[1], producer: worst.figures.producer, variant: worst.figures.variant }
    : whole[1];
  const [spentBefore, spentAfter, referee] = await Promise.all([
    spendOf(db, baseline, before),
    spendOf(db, candidate, after),
    refereeOf(db, baseline, candidate),
  ]);
  const comparison = {
    ...compareBatches(before, after),
    ...(worst && { sentence: producers.map((each) => `${pairName(each)}: ${each.sentence}`).join(" ") }),
    producers,
    pending: pendingOf(whole[0], all[0]) + pendingOf(whole[1], all[1]),
    changed: pairCases(before, after).flatMap(({ caseId, change }) =>
      change === "unchanged" ? [] : { caseId, change },
    ),
    spend: { baseline: spentBefore, candidate: spentAfter },
    referee,
  };
  return { comparison, sides: [baseline, candidate], rows: [before, after] };
}

async function spendOf(
  db: Transaction,
  { batch, producer, variant }: Side,
  rows: StoredResult[],
): Promise<z.infer<typeof spendSchema>> {
  const found =
    producer === undefined && variant === undefined
      ? (await batchTotals(db, [batch.id])).get(batch.id)
      : (await columnUsage(db, batch))({ producer, variant });
  const usage = found ?? totalsOf([]);
  return {
    usage,
    costPerVerifiedUsd: costPerVerified(usage, rows.filter(({ verdict }) => verdict === "passed").length),
  };
}

async function refereeOf(
  db: Transaction,
  baseline: Side,
  candidate: Side,
): Promise<StoredComparison["referee"]> {
  const refereed = ({ batch, producer, variant }: Side): Promise<BatchRecord[]> =>
    db.batch.findMany({
      where: {
        purpose: "referee",
        sourceId: batch.id,
        producers: { hasEvery: producer ? [producer] : batch.producers },
        variants: { hasEvery: variant ? [variant] : batch.variants },
      },
      omit: withoutRecipe,
      orderBy: { placedAt: "desc" },
    });
  const [earlier, later] = await Promise.all([refereed(baseline), refereed(candidate)]);
  // The name says which judge and which rubric.
  const second = later.find(({ name }) => earlier.some((other) => other.name === name));
  const first = earlier.find(({ name }) => name === second?.name);
  if (!first || !second) return null;
  const sides = [
    { ...baseline, batch: first },
    { ...candidate, batch: second },
  ] as const;
  const [before, after] = [await loadSide(db, sides[0]), await loadSide(db, sides[1])];
  const score = compareScores(before, after);
  return {
    judge: second.judge ?? "",
    batches: [first.id, second.id],
    pending: pendingOf(sides[0], before) + pendingOf(sides[1], after),
    unscored: [...before, ...after].filter((row) => row.score === null && (row.verdict || row.cancelled))
      .length,
    score,
    sentence: describeRefereeing(score),
  };
}
