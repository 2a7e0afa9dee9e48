import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Transaction } from "@crosscheck/db/database";
import { z } from "zod";
import { cursorSchema, limitSchema } from "../platform/paging";
import type { Services } from "../platform/services";
import { findProject } from "../team/projects";
import { withoutRecipe } from "./batch-record";
import { batchSchema, presentBatches } from "./get-batch";

export const batchesQuerySchema = z.object({
  suite: z.uuid("The suite must be a suite's id.").optional().describe("A suite's id."),
  project: z.string().trim().max(200).optional().describe("A project's name or id."),
  cursor: cursorSchema,
  limit: limitSchema(25, 200),
});

export const batchPageSchema = z.object({
  items: z.array(batchSchema).describe("Newest first."),
  nextCursor: z.string().nullable(),
});

export type BatchPage = z.infer<typeof batchPageSchema>;

export async function listBatches({ database: { prisma } }: Services, input: unknown): Promise<BatchPage> {
  const { suite, project, cursor, limit } = parseInput(batchesQuerySchema, input);
  const rows = await prisma.batch.findMany({
    where: {
      purpose: "work",
      suiteId: suite,
      projectId: project ? (await findProject(prisma, project)).id : undefined,
      id: cursor ? { lt: cursor } : undefined,
    },
    omit: withoutRecipe,
    orderBy: { id: "desc" },
    take: limit + 1,
  });
  const items = await presentBatches(prisma, rows.slice(0, limit));
  return { items, nextCursor: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
}

/** The suites that have a batch, the one that was run last first. */
export function listSuitesRun(db: Transaction): Promise<{ id: string; name: string }[]> {
  return db.$queryRaw`
    SELECT s.id::text, s.name FROM suite s JOIN batch b ON b."suiteId" = s.id GROUP BY s.id ORDER BY max(b."createdAt") DESC`;
}
