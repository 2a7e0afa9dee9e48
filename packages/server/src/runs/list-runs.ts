import { totalsOf } from "@crosscheck/core/ledger/totals";
import { limits } from "@crosscheck/core/limits";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { caveatOf } from "@crosscheck/core/run/decide";
import { runHeadSchema, runStatusSchema } from "@crosscheck/core/run/run";
import { storable } from "@crosscheck/db/storable";
import { canonicalModelId } from "@crosscheck/providers/model-id";
import { z } from "zod";
import { tagQuerySchema, tagsOf } from "../ledger/tag-filter";
import type { Actor } from "../platform/actor";
import { cursorSchema, limitSchema } from "../platform/paging";
import type { Services } from "../platform/services";
import { projectFields } from "../team/projects";
import { findRunIds } from "./find-run-ids";
import { storedFields } from "./get-run";
import { resultFilterSchema } from "./has-result";
import { outcomeSchema } from "./review/review";
import { findWithheld, withheld } from "./review/withhold";

const words = z.string().trim().max(200).overwrite(storable);

export const runsQuerySchema = z.object({
  verdict: resultFilterSchema.optional(),
  status: runStatusSchema.optional().describe("How far the run has got."),
  outcome: outcomeSchema.optional().describe("What a person made of the run."),
  live: z.enum(["true", "false"]).optional().describe("Only live traffic, or only the team's own runs."),
  project: words.optional().describe("A project's name or id."),
  model: words.overwrite(canonicalModelId).optional().describe("The producer, a judge or the planner."),
  cause: words.optional().describe("A verifier's id, `score`, `unchecked`, or the kind of a fault."),
  q: words
    .optional()
    .describe(
      'A run\'s id, or words in the task, the reason, the case id or the transcript, in any order and letter case. "Quotes" keep words together.',
    ),
  batch: z.uuid("The batch must be a batch's id.").optional().describe("A batch's id."),
  case: z.string().max(limits.caseId).overwrite(storable).optional().describe("A case's id, exactly."),
  variant: words.optional().describe("A variant's id."),
  rubric: words.optional().describe("The rubric that the judge applied, as `id@version`."),
  tag: tagQuerySchema.shape.tag,
  since: z.iso
    .datetime({ offset: true })
    .optional()
    .describe("Only runs created from this time on, such as 2026-03-01T09:00:00Z."),
  until: z.iso.datetime({ offset: true }).optional().describe("Only runs created before this time."),
  cursor: cursorSchema,
  limit: limitSchema(50, 200),
});

const runSummarySchema = runHeadSchema.extend({
  title: z.string().describe("The start of the task."),
  ...storedFields,
});

export const runPageSchema = z.object({
  items: z.array(runSummarySchema).describe("Newest first."),
  nextCursor: z.string().nullable(),
});

export type RunsQuery = z.infer<typeof runsQuerySchema>;
export type RunSummary = z.infer<typeof runSummarySchema>;
export type RunPage = z.infer<typeof runPageSchema>;

const select = {
  id: true,
  caseId: true,
  title: true,
  status: true,
  verdict: true,
  reason: true,
  cause: true,
  score: true,
  producer: true,
  variant: true,
  judge: true,
  hasDemands: true,
  tags: true,
  purpose: true,
  project: { select: projectFields },
  outcome: true,
  attempt: true,
  createdAt: true,
} as const;

export async function listRuns(
  { database: { prisma } }: Services,
  input: unknown,
  reader?: Actor,
): Promise<RunPage> {
  const query = parseInput(runsQuerySchema, input);
  const ids = await findRunIds(prisma, query, query.limit + 1, reader);
  const listed = ids.slice(0, query.limit);
  const page = await prisma.run.findMany({ where: { id: { in: listed } }, select, orderBy: { id: "desc" } });
  // Read after the runs, so that one that has just ended comes with all its calls, and is withheld if it was drawn.
  const [hidden, calls] = await Promise.all([
    findWithheld(prisma, reader, listed),
    prisma.call.findMany({
      where: { runId: { in: listed } },
      select: { runId: true, source: true, inputTokens: true, outputTokens: true, costUsd: true },
    }),
  ]);
  const items = page.map(({ hasDemands, createdAt, purpose, ...run }) => ({
    ...run,
    tags: tagsOf(run.tags),
    live: purpose === "live",
    ...(hidden.has(run.id) && withheld),
    caveat: caveatOf({ judge: run.judge, hasDemands }),
    usage: totalsOf(
      calls
        .filter(({ runId }) => runId === run.id)
        .map((call) => ({ ...call, costUsd: call.costUsd?.toFixed() ?? null })),
    ),
    createdAt: createdAt.toISOString(),
  }));
  return { items, nextCursor: ids.length > query.limit ? (page.at(-1)?.id ?? null) : null };
}
