import type { Column } from "@crosscheck/core/batches/column";
import { contextDocuments } from "@crosscheck/core/case/case";
import { mergeTags } from "@crosscheck/core/case/tags";
import { InputError } from "@crosscheck/core/input-error";
import { shippedRubrics } from "@crosscheck/core/judge/shipped-rubrics";
import { alreadyBooked } from "@crosscheck/core/ledger/spending";
import { makePlan } from "@crosscheck/core/planner/make-plan";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { storedSpec } from "@crosscheck/core/run/upgrade-spec";
import { type ExpandedCase, expandSuite, requireQuoted } from "@crosscheck/core/suites/expand-suite";
import type { GivenOutput } from "@crosscheck/core/targets/given-target";
import { plural } from "@crosscheck/core/text/format";
import { Prisma, type Transaction } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { pace } from "../platform/threads/pace";
import { loadSuite } from "../suites/load-suite";
import { type BatchRecord, findBatch } from "./batch-record";
import { loadDrafts, type StoredDraft } from "./load-drafts";
import { inColumns, inSlices, results, taskHashIf } from "./load-results";
import type { DraftKey, DraftsRecipe, PlannedRun, RunSource } from "./recipe";
import { taskHash } from "./task-hash";

/** Fewer than for new runs, since each brings its output and its files. */
const draftsAtOnce = 50;

/**
 * The delivered draft of each run that has a verdict and a draft. With some pruned it refuses: pruning passes
 * over what waits for review, so the rest would be mostly failures.
 */
export async function deliveredDrafts(
  db: Transaction,
  batch: BatchRecord,
  { producer, variant }: Partial<Column> = {},
): Promise<DraftKey[]> {
  const gone = await db.run.count({
    where: { batchId: batch.id, producer, variant, prunedAt: { not: null } },
  });
  if (gone > 0)
    throw new Refusal(
      410,
      `The drafts of ${plural(gone, "run")} of "${batch.name}" have been pruned, so it cannot be checked or judged again. Run its cases again instead.`,
    );
  const own = inColumns({ producer, variant });
  const rows = await inSlices<{ id: string; attempt: number; draft: number | null }>(
    db,
    batch,
    (slice) => Prisma.sql`
        SELECT r.id, r.attempt, (SELECT draft FROM attempt WHERE ("runId", number) = (r.id, r.attempt))
        FROM ${results} r WHERE ${slice} ${own} AND r.verdict IS NOT NULL ORDER BY r.position, r.id`,
  );
  return rows.flatMap(({ id, attempt, draft }): DraftKey[] => (draft === null ? [] : [[id, attempt, draft]]));
}

/** The tasks of a larger batch are not all loaded only to look for a quote. */
const quotedAmong = 2000;

/** Runs that take stored drafts as their outputs, and so never call a producer. */
export async function draftRuns(services: Services, recipe: DraftsRecipe): Promise<RunSource> {
  const { suite, checks, choices, drafts, producers, variants } = recipe;
  // Refuses a faulty check now, before any run is stored.
  makePlan({ task: "", checks: checks.map(({ demand: _, ...check }) => check) }, services.verifiers);
  const cases = suite
    ? expandSuite((await loadSuite(services, suite.id, suite.version)).suite, services.verifiers)
    : [];
  const byId = new Map(cases.map((each) => [keyOf(each.id, each.variant), each]));
  if (suite) await keepSharedCases(services.database.prisma, recipe.sourceId, suite.id, byId);
  if (checks.some(({ demand }) => demand !== undefined)) {
    const asked = await services.database.prisma.$queryRaw<{ spec: string }[]>`
      SELECT DISTINCT ON ("caseId", variant) spec FROM run WHERE "batchId" = ${recipe.sourceId}::uuid LIMIT ${quotedAmong}`;
    if (asked.length < quotedAmong)
      requireQuoted(
        { checks },
        asked.map(({ spec }) => storedSpec(spec)),
      );
  }
  const load = async (keys: DraftKey[]): Promise<PlannedRun[]> => {
    const [runs, yieldToEventLoop] = [[] as PlannedRun[], pace()];
    for (const each of await loadDrafts(services.database.prisma, keys)) {
      const { spec, caseId, position, repeat } = each;
      const newer = byId.get(keyOf(caseId ?? "", spec.variant)) ?? byId.get(keyOf(caseId ?? ""));
      const texts = [spec.task, spec.system, newer?.task, newer?.system];
      const plan = await services.threads.read(texts, "replan", spec, newer, checks);
      const again: RunSpec = {
        ...spec,
        ...choices,
        ...(newer && { expected: newer.expected ?? undefined, variables: newer.variables ?? undefined }),
        plan,
        planner: choices.planner,
        given: asGiven(each),
        rubric: choices.rubric ?? (recipe.shippedRubric ? shippedRubrics[plan.type] : spec.rubric),
        settings: { ...spec.settings, ...recipe.settings },
        spending: choices.spending,
        tags: mergeTags(spec.tags, newer?.tags, choices.tags),
      };
      runs.push({ spec: alreadyBooked(again), caseId, position, repeat });
      await yieldToEventLoop();
    }
    return runs;
  };
  const [first] = await load(drafts.slice(0, 1));
  if (!first)
    throw new InputError("The batch has no finished run with a draft, so there is nothing to check again.");
  return {
    size: drafts.length,
    producers,
    variants,
    samples: [null, ...producers].map((producer) => ({ ...first.spec, producer })),
    from: (index) => load(drafts.slice(index, index + draftsAtOnce)),
  };
}

const keyOf = (caseId: string, variant?: string | null): string => `${storable(caseId)}\n${variant ?? ""}`;

/** Drops the cases that are not the batch's. In another suite than its own, an id may name a different task. */
async function keepSharedCases(
  db: Transaction,
  batchId: string,
  suiteId: string,
  cases: Map<string, ExpandedCase>,
): Promise<void> {
  const batch = await findBatch(db, batchId);
  const rows = await inSlices<{ caseId: string; variant: string | null; taskHash?: string }>(
    db,
    batch,
    (slice) =>
      Prisma.sql`SELECT DISTINCT ON (r."caseId", r.variant) r."caseId", r.variant ${taskHashIf(batch.suiteId !== suiteId)} FROM run r WHERE ${slice}`,
  );
  const ids = new Set([...cases.values()].map(({ id }) => storable(id)));
  const unmatched = rows.find(
    ({ caseId, variant }) =>
      ids.has(caseId) && !cases.has(keyOf(caseId, variant)) && !cases.has(keyOf(caseId)),
  );
  if (unmatched)
    throw new InputError(
      `The batch ran the case "${unmatched.caseId}" under ${unmatched.variant ? `the variant "${unmatched.variant}"` : "no variant"}, and this suite does not, so its checks have no wording to go by. Choose a version with the batch's variants.`,
    );
  const asked = new Map(
    rows.flatMap(({ caseId, variant, taskHash }) =>
      [keyOf(caseId), keyOf(caseId, variant)].map((key) => [key, taskHash]),
    ),
  );
  for (const [id, { task, context }] of cases) {
    const hash = asked.get(id);
    if (!asked.has(id) || (hash && hash !== taskHash({ task, context: contextDocuments(context) })))
      cases.delete(id);
  }
  if (cases.size === 0)
    throw new InputError(
      "No case of the suite is a case of the batch, so none of its checks would apply. A case needs the same id and, in another suite, the same task.",
    );
}

/** A stored draft as the output of another run. */
export function asGiven({ spec, draft }: Pick<StoredDraft, "spec" | "draft">): GivenOutput {
  if (spec.given && draft.stage === "given") return spec.given;
  return {
    output: draft.raw ?? draft.reply,
    files: Object.fromEntries(draft.files.map(({ path, content }) => [path, content])),
    usage: draft.usage,
    transcript: draft.transcript,
    context: draft.context,
    stored: {
      stop: draft.stop,
      stopReason: draft.stopReason,
      pipelineFiles: draft.files.filter(({ writtenBy }) => writtenBy === "pipeline").map(({ path }) => path),
    },
  };
}
