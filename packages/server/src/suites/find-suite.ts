import type { SuiteSettings } from "@crosscheck/core/suites/suite";
import { excerpt } from "@crosscheck/core/text/format";
import type { Prisma } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { validate as isUuid } from "uuid";
import { z } from "zod";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";

/** How many of a version's cases bring an output. */
export async function countOutputs({ database }: Services, { id, version }: SuiteHead): Promise<number> {
  // PostgreSQL's JSON operators refuse the escape of NUL, so `\u` becomes `\n` first.
  const [row] = await database.prisma.$queryRaw<{ cases: number }[]>`
    SELECT count(*)::int AS cases FROM suite_case
    WHERE "suiteId" = ${id}::uuid AND "addedIn" <= ${version} AND ("removedIn" IS NULL OR "removedIn" > ${version})
      AND CASE WHEN data LIKE '%"output":%' OR data LIKE '%"messages":%' THEN (
        SELECT entry ->> 'output' IS NOT NULL OR entry -> 'messages' -> -1 ->> 'role' = 'assistant'
        FROM (SELECT replace(data, ${"\\u"}, ${"\\n"})::json AS entry) parsed
      ) END`;
  return row?.cases ?? 0;
}

export const suiteSummarySchema = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string().nullable(),
  version: z.int(),
  caseCount: z.int(),
  archived: z.boolean(),
  projectId: z
    .string()
    .nullable()
    .describe("Where it is listed and its batches go. Null is the default project."),
  savedBy: z.string().describe("The name of whoever saved this version."),
  savedAt: z.iso.datetime(),
});

export type SuiteSummary = z.infer<typeof suiteSummarySchema>;

/** One version of a suite, without its cases. */
export interface SuiteHead extends SuiteSummary {
  latest: number;
  settings: SuiteSettings;
  size: number;
}

export const versionSchema: z.ZodType<number> = z.coerce
  .number("A version is a whole number.")
  .int("A version is a whole number.")
  .min(1, "Versions start at 1.")
  .max(1_000_000_000, "There is no such version.");

export function nameKey(name: string): string {
  return storable(name.trim().normalize("NFC").toLowerCase());
}

export function headOf(
  suite: Prisma.SuiteGetPayload<object>,
  version: Prisma.SuiteVersionGetPayload<object>,
): SuiteHead {
  const settings = JSON.parse(version.settings) as SuiteSettings;
  return {
    id: suite.id,
    name: suite.name,
    description: settings.description ?? null,
    version: version.number,
    caseCount: version.caseCount,
    archived: suite.archivedAt !== null,
    projectId: suite.projectId,
    savedBy: version.createdBy,
    savedAt: version.createdAt.toISOString(),
    latest: suite.version,
    settings,
    size: version.size,
  };
}

export function summaryOf({ latest: _, settings: __, size: ___, ...summary }: SuiteHead): SuiteSummary {
  return summary;
}

/** By id, or by name in any letter case. By default, the latest version. */
export async function findSuite(
  { database: { prisma } }: Services,
  wanted: string,
  number?: number | null,
): Promise<SuiteHead> {
  const suite =
    (isUuid(wanted) ? await prisma.suite.findUnique({ where: { id: wanted } }) : null) ??
    (await prisma.suite.findUnique({ where: { nameKey: nameKey(wanted) } }));
  if (!suite) throw new Refusal(404, `There is no suite "${excerpt(wanted, 100)}".`);
  const version = await prisma.suiteVersion.findUnique({
    where: {
      suiteId_number: { suiteId: suite.id, number: Math.min(number ?? suite.version, suite.version + 1) },
    },
  });
  if (!version)
    throw new Refusal(404, `"${suite.name}" has no version ${number}. Its latest is ${suite.version}.`);
  return headOf(suite, version);
}
