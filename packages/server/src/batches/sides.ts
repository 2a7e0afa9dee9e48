import { type Column, isIn } from "@crosscheck/core/batches/column";
import { haveMostTasksInCommon } from "@crosscheck/core/batches/compare-batches";
import { variantIdSchema } from "@crosscheck/core/case/variant";
import { InputError } from "@crosscheck/core/input-error";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { hasTemplate } from "@crosscheck/core/suites/wording";
import type { Transaction } from "@crosscheck/db/database";
import { z } from "zod";
import { modelIdSchema } from "../platform/model-id-schema";
import { type BatchRecord, findBatch, isFilling } from "./batch-record";
import { loadResults, type StoredResult } from "./load-results";

export const sidesSchema = z.object({
  baseline: z
    .uuid("The baseline must be a batch's id.")
    .describe("The batch to compare with. It may be the same."),
  baselineProducer: modelIdSchema.optional().describe("Takes only this producer's runs from the baseline."),
  producer: modelIdSchema
    .optional()
    .describe("Takes only this producer's runs from this batch, the candidate."),
  baselineVariant: variantIdSchema.optional().describe("Takes only this variant's runs from the baseline."),
  variant: variantIdSchema.optional().describe("Takes only this variant's runs from the candidate."),
});

/** One side of a comparison: a batch, or its runs of one producer, one variant or both. */
export interface Side extends Partial<Column> {
  batch: BatchRecord;
  /** Within one suite an id names a case through every edit. Elsewhere its task must be the same too. */
  byTask: boolean;
}

export async function findSides(db: Transaction, id: string, input: unknown): Promise<[Side, Side]> {
  const { baseline, baselineProducer, producer, baselineVariant, variant } = parseInput(sidesSchema, input);
  const [earlier, later] = [await findBatch(db, baseline), await findBatch(db, id)];
  const byTask = earlier.id !== later.id && !(await areOfOneSuite(db, earlier, later));
  const sides: [Side, Side] = [
    { batch: earlier, producer: baselineProducer, variant: baselineVariant, byTask },
    { batch: later, producer, variant, byTask },
  ];
  for (const side of sides) {
    if (side.producer && !side.batch.producers.includes(side.producer))
      throw new InputError(`The batch "${side.batch.name}" has no runs by ${side.producer}.`);
    if (side.variant && !side.batch.variants.includes(side.variant))
      throw new InputError(`The batch "${side.batch.name}" has no runs of the variant "${side.variant}".`);
  }
  const differ = (a?: string, b?: string): boolean => Boolean(a && b && a !== b);
  if (earlier.id === later.id && !differ(producer, baselineProducer) && !differ(variant, baselineVariant))
    throw new InputError(
      "Both sides hold the same runs. Choose another batch, or a different producer or variant for each side.",
    );
  return sides;
}

/** The command line saves a file as the suite of its name, and any file may be called cases.csv. */
async function areOfOneSuite(db: Transaction, earlier: BatchRecord, later: BatchRecord): Promise<boolean> {
  const { suiteId } = earlier;
  if (suiteId === null || suiteId !== later.suiteId) return false;
  if (earlier.suiteVersion === later.suiteVersion || !(earlier.recorded || later.recorded)) return true;
  const version = await db.suiteVersion.findFirst({ where: { suiteId, number: later.suiteVersion ?? 0 } });
  // A new template changes every task.
  if (version && hasTemplate(JSON.parse(version.settings))) return true;
  return haveMostTasksInCommon(await loadResults(db, earlier, true), await loadResults(db, later, true));
}

export async function loadSide(db: Transaction, side: Side): Promise<StoredResult[]> {
  return (await loadResults(db, side.batch, side.byTask)).filter(isIn(side));
}

export function pendingOf({ batch }: Side, rows: StoredResult[]): number {
  const expected = isFilling(batch) ? batch.size - batch.placed : 0;
  return expected + rows.filter(({ status }) => status === "queued" || status === "running").length;
}
