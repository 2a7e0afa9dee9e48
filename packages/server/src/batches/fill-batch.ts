import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { requireSize } from "@crosscheck/core/batches/require-size";
import { InputError } from "@crosscheck/core/input-error";
import { placed } from "@crosscheck/core/parse/at-place";
import { onProducer } from "@crosscheck/core/run/on-producer";
import { samplesOf } from "@crosscheck/core/run/open-models";
import { expandSuite, positionsOf } from "@crosscheck/core/suites/expand-suite";
import { skips } from "@crosscheck/core/suites/wording";
import { excerpt } from "@crosscheck/core/text/format";
import { inPreparedTransaction } from "@crosscheck/db/statements";
import type { Services } from "../platform/services";
import { pace } from "../platform/threads/pace";
import { queueRuns, runRow } from "../runs/queue-runs";
import { loadSuite } from "../suites/load-suite";
import { batchLimits, findBatch } from "./batch-record";
import { draftRuns } from "./draft-runs";
import { type CasesRecipe, chunk, type PlannedRun, type Recipe, type RunSource } from "./recipe";
import { rerunRuns } from "./rerun-runs";

type PlannedCase = Omit<PlannedRun, "repeat"> & { characters: number };

/** Plans every case before any is stored, so that a faulty one refuses the batch and leaves no part of it. */
async function caseRuns(services: Services, recipe: CasesRecipe): Promise<RunSource> {
  const { producers, repeats, choices, cases: given } = recipe;
  const cases = Array.isArray(given)
    ? given
    : expandSuite(
        (await loadSuite(services, given.id, given.version)).suite,
        services.verifiers,
        recipe.variants,
      );
  if (cases.length === 0) throw new InputError("The suite has no cases. Add one first.");
  const runsOf = (each: (typeof cases)[number]): number =>
    typeof each.output === "string"
      ? 1
      : producers.filter((id) => !skips(each, each.variant, id)).length * repeats;
  const size = cases.reduce((sum, each) => sum + runsOf(each), 0);
  requireSize(size, batchLimits.runs);
  // A producer named beside inline outputs made them. One chosen for a saved suite is there for its other cases.
  const maker = Array.isArray(given) && producers.length === 1 ? (producers[0] ?? null) : null;
  if (producers.length > 0 && maker === null && cases.every(({ output }) => typeof output === "string")) {
    throw new InputError(
      'Every case brings its own output (from a column such as "output" or "answer"), so no producer would be called. Are they the expected answers? Then import that column as "expected". Otherwise name no producer to verify those outputs.',
    );
  }

  const planned: PlannedCase[] = [];
  let total = 0;
  const yieldToEventLoop = pace();
  const positions = positionsOf(cases);
  for (const each of cases) {
    const position = positions.get(each.id) ?? 0;
    const producer = typeof each.output === "string" ? maker : (producers[0] ?? null);
    const place = `Case ${position + 1} ("${excerpt(each.id, 60)}")`;
    const spec = await services.threads
      .read([each.task, each.system], "makeRunSpec", each, { ...choices, producer })
      .catch((error) => {
        throw placed(place, error);
      });
    const characters = JSON.stringify(spec).length;
    total += characters * runsOf(each);
    if (total > batchLimits.characters) {
      throw new InputError(
        "The batch's runs would hold more than the limit of a billion characters. Use fewer cases, producers or repeats, or less context.",
      );
    }
    planned.push({ spec, caseId: each.id, position, characters });
    await yieldToEventLoop();
  }

  // One producer after another, because a local provider loads its models in turn.
  const toProduce = planned.filter(({ spec }) => !spec.given);
  const skipped = new Map(cases.map(({ id, skip }) => [id, { skip }]));
  const adopted = planned.filter(({ spec }) => spec.given);
  // A run's own specification is made only as it is stored, since a batch may have 100,000.
  const runs: { of: PlannedCase; producer?: string; repeat: number }[] = adopted.map((of) => ({
    of,
    repeat: 1,
  }));
  const samples = samplesOf(adopted);
  for (const producer of producers) {
    const own = toProduce.filter(
      ({ caseId, spec }) => !skips(skipped.get(caseId ?? "") ?? {}, spec.variant, producer),
    );
    samples.push(...samplesOf(own).map((spec) => onProducer(spec, producer, recipe.targets)));
    for (let repeat = 1; repeat <= repeats; repeat++)
      for (const of of own) runs.push({ of, producer, repeat });
  }
  if (runs.length === 0) throw new InputError("Every case skips these producers, so nothing would run.");
  return {
    size: runs.length,
    producers: [...new Set(samples.flatMap(({ producer }) => producer ?? []))],
    variants: [...new Set(cases.flatMap(({ variant }) => variant ?? []))],
    samples,
    async from(index) {
      const next: PlannedRun[] = [];
      let held = 0;
      for (const { of, producer, repeat } of runs.slice(index, index + chunk.runs)) {
        if (held > chunk.characters) break;
        held += of.characters;
        const spec = producer === undefined ? of.spec : onProducer(of.spec, producer, recipe.targets, repeat);
        next.push({ spec, caseId: of.caseId, position: of.position, repeat });
      }
      return next;
    },
  };
}

export function runsOf(services: Services, recipe: Recipe): Promise<RunSource> {
  if (recipe.kind === "rerun") return rerunRuns(services, recipe);
  return recipe.kind === "cases" ? caseRuns(services, recipe) : draftRuns(services, recipe);
}

/**
 * Stores the runs that a batch lacks, in short transactions, so that the embedded database goes on serving
 * others. Several callers may do so at once, and each returns when all are stored or the batch is cancelled.
 */
export async function fillBatch(
  services: Services,
  id: string,
  { prepared, signal }: { prepared?: RunSource; signal?: AbortSignal } = {},
): Promise<void> {
  const { prisma } = services.database;
  for (let source = prepared; !signal?.aborted; await yieldToEventLoop()) {
    const { size, placed, closedAt, projectId, purpose, createdById } = await findBatch(prisma, id);
    if (placed === size || closedAt) return;
    source ??= await storedSource(services, id);
    if (!source) return;
    const rows = (await source.from(placed)).map((run) =>
      runRow({ id: createdById }, { ...run, batchId: id, projectId, purpose }),
    );
    if (rows.length === 0) throw new InputError(`Batch ${id} has no run ${placed + 1} to queue.`);
    const next = placed + rows.length;
    const stored = await inPreparedTransaction(services.database, async (tx) => {
      const moved = await tx.$queryRaw<unknown[]>`
        UPDATE batch SET placed = ${next}, "placedAt" = ${new Date()}, recipe = CASE WHEN size > ${next} THEN recipe END
        WHERE id = ${id}::uuid AND placed = ${placed} AND "closedAt" IS NULL RETURNING 1`;
      return moved.length === 1 && queueRuns(services, tx, rows, size);
    });
    if (stored) services.notices.publish({ type: "queued" });
  }
}

async function storedSource(services: Services, id: string): Promise<RunSource | undefined> {
  const row = await services.database.prisma.batch.findUnique({ where: { id }, select: { recipe: true } });
  return row?.recipe ? runsOf(services, JSON.parse(row.recipe)) : undefined;
}
