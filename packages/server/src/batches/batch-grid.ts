import { byCase } from "@crosscheck/core/batches/summarize-batch";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { Prisma } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { z } from "zod";
import { modelIdSchema } from "../platform/model-id-schema";
import type { Services } from "../platform/services";
import { hasResult, resultFilterSchema } from "../runs/has-result";
import { findBatch } from "./batch-record";
import { type Answer, loadAnswers, tellingRuns } from "./grid-answers";
import { labelsOfResult } from "./label-counts";
import { findResults, type Result } from "./list-results";
import { queryJson, results } from "./load-results";

const showSchema = z.enum([...resultFilterSchema.options, "unfinished", "mixed"]);

/** The condition on the runs of a case. */
function filterOf(show: z.infer<typeof showSchema>): Prisma.Sql {
  if (show === "unfinished") return Prisma.sql`bool_or(r.verdict IS NULL)`;
  if (show === "mixed") return Prisma.sql`${filterOf("passed")} AND ${filterOf("failed")}`;
  return Prisma.sql`bool_or(${hasResult(show)})`;
}

const querySchema = z.object({
  show: showSchema.optional(),
  model: modelIdSchema.optional(),
  cause: z.string().max(200).overwrite(storable).optional(),
  variant: z.string().max(200).overwrite(storable).optional(),
  /** A cell of the confusion matrix. Without `given`, the answers that settle on no label. */
  expected: z.string().max(200).overwrite(storable).optional(),
  given: z.string().max(200).overwrite(storable).optional(),
  cursor: z.coerce.number().int().min(0).max(1e9).default(0),
});

export interface Grid {
  cases: { caseId: string; title: string; results: Result[] }[];
  /** By run, for one run of each cell. */
  answers: Record<string, Answer>;
  nextCursor: string | null;
}

const page = { cases: 50, cells: 100, runs: 1000 };

/** A page of a batch's cases, each with all its runs. */
export async function getGrid({ database: { prisma } }: Services, id: string, input: unknown): Promise<Grid> {
  const { show, model, variant, cause, expected, given = null, cursor } = parseInput(querySchema, input);
  const { producers, variants, repeats } = await findBatch(prisma, id);
  const columns = Math.max(1, producers.length) * Math.max(1, variants.length);
  const size = Math.min(page.cases, Math.ceil(Math.min(page.cells, page.runs / repeats) / columns));
  const found = await queryJson<{ position: number }>(
    prisma,
    Prisma.sql`
      SELECT r.position FROM ${results} r WHERE r."batchId" = ${id}::uuid AND r.position >= ${cursor}
        ${model ? Prisma.sql`AND r.producer = ${model}` : Prisma.empty}
        ${variant ? Prisma.sql`AND r.variant = ${variant}` : Prisma.empty}
        ${expected ? Prisma.sql`AND EXISTS (SELECT FROM (${labelsOfResult}) l WHERE l.expected = ${expected} AND l.given IS NOT DISTINCT FROM ${given}::text)` : Prisma.empty}
        ${cause ? Prisma.sql`AND r.cause = ${cause}` : Prisma.empty}
      GROUP BY r.position ${show ? Prisma.sql`HAVING ${filterOf(show)}` : Prisma.empty}
      ORDER BY r.position LIMIT ${size + 1}`,
  );
  const shown = found.slice(0, size).map(({ position }) => position);
  const rows = await findResults(
    prisma,
    id,
    Prisma.sql`AND r.position = ANY(${shown}::int[]) ORDER BY r.position, r.repeat, r.id`,
  );
  const cases = [...byCase(rows)].map(([caseId, own]) => ({
    caseId,
    title: own[0]?.title ?? "",
    results: own,
  }));
  return {
    cases,
    answers: await loadAnswers(
      prisma,
      cases.flatMap((each) => tellingRuns(each.results)),
    ),
    nextCursor: found[size]?.position.toString() ?? null,
  };
}
