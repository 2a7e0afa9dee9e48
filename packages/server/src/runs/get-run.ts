import type { Plan } from "@crosscheck/core/case/plan";
import { callSchema } from "@crosscheck/core/ledger/call";
import { totalsOf } from "@crosscheck/core/ledger/totals";
import type { Planning } from "@crosscheck/core/planner/planning";
import { presentRun } from "@crosscheck/core/run/present-run";
import { type RunFile, runHeadSchema, runSchema } from "@crosscheck/core/run/run";
import type { SentBack } from "@crosscheck/core/run/run-event";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { type DraftState, foldEvents, planOf } from "@crosscheck/core/run/run-state";
import { storedSpec } from "@crosscheck/core/run/upgrade-spec";
import type { SuiteCase } from "@crosscheck/core/suites/suite";
import type { Transaction } from "@crosscheck/db/database";
import { validate as isUuid } from "uuid";
import { z } from "zod";
import { runCalls } from "../ledger/run-calls";
import type { Actor } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { type Project, projectFields, projectSchema } from "../team/projects";
import { loadEventsToShow } from "./load-events";
import { outcomeSchema, reviewSchema, standingReview, withAuthor } from "./review/review";
import { blindSchema, runAsShown } from "./review/withhold";

export const storedFields = {
  project: projectSchema.describe("The project that it belongs to."),
  attempt: z.int().describe("The number of the latest attempt, which the verdict and the draft belong to."),
  outcome: outcomeSchema.nullable().describe("What a person made of that attempt."),
  blind: blindSchema,
  live: z.boolean().describe("True where it came through the gateway or in a trace."),
  createdAt: z.iso.datetime().describe("When the server stored it."),
};

export const storedRunSchema = runSchema.extend({
  ...storedFields,
  prunedAt: z.iso
    .datetime()
    .nullable()
    .describe(
      "When its drafts were pruned. `output` is null from then on, and its files cannot be downloaded.",
    ),
  calls: z.array(callSchema.extend({ attempt: z.int() })).describe("The calls of every attempt."),
  attempts: z
    .array(
      runHeadSchema
        .pick({ status: true, verdict: true, reason: true, cause: true, score: true })
        .extend({ number: z.int(), review: reviewSchema.nullable() }),
    )
    .describe("How each attempt ended, and its review."),
});

export type StoredRun = z.infer<typeof storedRunSchema>;

export interface RunRecord {
  id: string;
  caseId: string | null;
  attempt: number;
  batchId: string | null;
  purpose: "work" | "audit" | "trial" | "referee" | "live";
  recorded: boolean;
  spec: RunSpec;
  project: Project;
  createdAt: Date;
  prunedAt: Date | null;
  createdBy: { name: string };
}

/** All that the run page shows. `run` describes the attempt that was asked for. */
export interface RunDetail extends Pick<RunRecord, "batchId" | "purpose" | "recorded"> {
  run: StoredRun;
  /** Once the run is pruned they have no text and no files. */
  drafts: DraftState[];
  sentBack: SentBack | null;
  given: boolean;
  /** The attempt's, with its demands as they were before any judge answered. */
  plan: Plan;
  planning: Planning | null;
  system: string | null;
  /** The conversation that the target continued. */
  messages?: RunSpec["messages"];
  context: RunSpec["context"];
  settings: RunSpec["settings"];
  createdBy: string;
  /** The attempt's place in the review queue. */
  itemId: string | null;
  /** What the run was asked, to start another from. A function, since it reads the task again. */
  asCase(): Promise<SuiteCase>;
}

const select = {
  id: true,
  caseId: true,
  attempt: true,
  batchId: true,
  purpose: true,
  recorded: true,
  spec: true,
  project: { select: projectFields },
  createdAt: true,
  prunedAt: true,
  createdBy: { select: { name: true } },
} as const;

export async function findRun({ database }: Services, id: string): Promise<RunRecord> {
  const row = isUuid(id) ? await database.prisma.run.findUnique({ where: { id }, select }) : null;
  if (!row) throw new Refusal(404, "There is no run with that id.");
  return { ...row, spec: storedSpec(row.spec) };
}

/** Without `wanted`, or with a number that is no attempt, it describes the latest. */
export async function getRunDetail(services: Services, id: string, wanted?: number): Promise<RunDetail> {
  const { prisma } = services.database;
  const record = await findRun(services, id);
  const rows = await prisma.attempt.findMany({
    where: { runId: id },
    select: {
      number: true,
      status: true,
      item: { select: { id: true, verdict: true, reviews: withAuthor } },
    },
    orderBy: { number: "asc" },
  });
  const attempts = await Promise.all(
    rows.map(async ({ number, status, item }) => {
      const state = foldEvents(await loadEventsToShow(prisma, record, number));
      const run = presentRun(record, record.spec, state, status === "queued" ? "queued" : "running");
      return {
        number,
        state,
        run,
        itemId: item?.id ?? null,
        review: item && standingReview(item.verdict, item.reviews),
      };
    }),
  );
  const shown = attempts.find(({ number }) => number === wanted) ?? attempts.at(-1);
  if (!shown) throw new Error(`Run ${id} has no attempt`);
  const calls = await runCalls(prisma, id);
  return {
    run: {
      ...shown.run,
      ...(record.prunedAt && {
        output: null,
        files: await fileHeads(prisma, id, shown.number, shown.run.draft),
      }),
      calls,
      usage: totalsOf(calls),
      project: record.project,
      live: record.purpose === "live",
      attempt: shown.number,
      outcome: shown.review?.outcome ?? null,
      attempts: attempts.map(({ number, review, run: { status, verdict, reason, cause, score } }) => ({
        number,
        status,
        verdict,
        reason,
        cause,
        score,
        review,
      })),
      createdAt: record.createdAt.toISOString(),
      prunedAt: record.prunedAt?.toISOString() ?? null,
    },
    batchId: record.batchId,
    purpose: record.purpose,
    recorded: record.recorded && shown.number === 1,
    drafts: shown.state.drafts,
    sentBack: shown.state.sentBack,
    given: record.spec.given !== null && !shown.state.sentBack,
    plan: planOf(record.spec, shown.state),
    planning: shown.state.planning,
    system: record.spec.system ?? null,
    messages: record.spec.messages,
    context: record.spec.context,
    settings: record.spec.settings,
    createdBy: record.createdBy.name,
    itemId: shown.itemId,
    asCase: async () => {
      const { output, files, usage } = record.spec.given ?? {};
      const { spec } = record;
      return {
        ...(await services.threads.read([spec.task, spec.system], "caseOfRun", spec)),
        output,
        files,
        usage,
      };
    },
  };
}

async function fileHeads(
  db: Transaction,
  runId: string,
  attempt: number,
  draft: number | null,
): Promise<RunFile[]> {
  if (draft === null) return [];
  const files = await db.file.findMany({
    where: { runId, attempt, draft },
    select: { path: true, size: true, writtenBy: true },
    orderBy: { position: "asc" },
  });
  return files as RunFile[];
}

export async function getRun(services: Services, id: string, reader?: Actor): Promise<StoredRun> {
  const { run } = await getRunDetail(services, id);
  return reader ? runAsShown(services.database.prisma, reader, run) : run;
}
