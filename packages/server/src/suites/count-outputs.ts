import type { Services } from "../platform/services";
import type { SuiteHead } from "./find-suite";

/** How many of a version's cases bring an output. */
export async function countOutputs({ database }: Services, { id, version }: SuiteHead): Promise<number> {
  // PostgreSQL's JSON operators refuse the escape of NUL, so `\u` becomes `\n` first.
  const [row] = await database.prisma.$queryRaw<{ cases: number }[]>`
    SELECT count(*)::int AS cases FROM suite_case
    WHERE "suiteId" = ${id}::uuid AND "addedIn" <= ${version} AND ("removedIn" IS NULL OR "removedIn" > ${version})
      AND CASE WHEN data LIKE '%"output":%' THEN replace(data, ${"\\u"}, ${"\\n"})::json ->> 'output' IS NOT NULL END`;
  return row?.cases ?? 0;
}
