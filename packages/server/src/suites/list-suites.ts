import { parseInput } from "@crosscheck/core/parse/parse-input";
import { z } from "zod";
import { cursorMeaning, limitSchema } from "../platform/paging";
import type { Services } from "../platform/services";
import { headOf, nameKey, suiteSummarySchema, summaryOf } from "./find-suite";
import { storedProjectId } from "./manage-suite";

export const suitesQuerySchema = z.object({
  q: z.string().max(200).optional().describe("Part of the name."),
  project: z.string().max(200).optional().describe("A project's name or id."),
  archived: z.enum(["true", "false"]).default("false").describe("True lists the archived suites instead."),
  cursor: z.string().max(1000).optional().describe(cursorMeaning),
  limit: limitSchema(100, 500),
});

export const suitePageSchema = z.object({
  items: z.array(suiteSummarySchema),
  nextCursor: z.string().nullable(),
});

export type SuitePage = z.infer<typeof suitePageSchema>;

/** A search for "50%" is one for those three characters. */
export function literally(text: string): string {
  return text.replace(/[\\%_]/g, "\\$&");
}

/** The latest version of each suite, by name. */
export async function listSuites({ database: { prisma } }: Services, query: unknown): Promise<SuitePage> {
  const { q = "", archived, cursor = "", limit, project } = parseInput(suitesQuerySchema, query);
  const projectId = project ? await storedProjectId(prisma, project) : undefined;
  const found = await prisma.suite.findMany({
    where: {
      nameKey: { gt: nameKey(cursor), contains: literally(nameKey(q)) },
      projectId,
      archivedAt: archived === "true" ? { not: null } : null,
    },
    orderBy: { nameKey: "asc" },
    take: limit + 1,
  });
  const suites = found.slice(0, limit);
  const versions = await prisma.suiteVersion.findMany({
    where: { OR: suites.map(({ id, version }) => ({ suiteId: id, number: version })) },
  });
  const items = suites.flatMap((suite) =>
    versions
      .filter(({ suiteId }) => suiteId === suite.id)
      .map((version) => summaryOf(headOf(suite, version))),
  );
  return { items, nextCursor: found.length > limit ? (suites.at(-1)?.nameKey ?? null) : null };
}
