import { InputError } from "@crosscheck/core/input-error";
import { limits, megabyte } from "@crosscheck/core/limits";
import { type SuiteSettings, tooManyCases } from "@crosscheck/core/suites/suite";
import type { Transaction } from "@crosscheck/db/database";
import type { Actor } from "../platform/actor";
import { type CaseRow, rowsAtOnce } from "./case-rows";
import type { CaseChange } from "./diff-cases";
import type { SuiteHead } from "./find-suite";

export interface NewVersion extends CaseChange {
  settings: SuiteSettings;
  summary: string;
  digest?: string;
}

function bytes(rows: CaseRow[]): number {
  return rows.reduce((sum, { data }) => sum + Buffer.byteLength(data), 0);
}

/** Stores the version that follows `before`. The caller has moved the suite's own row on. */
export async function writeVersion(
  tx: Transaction,
  actor: Actor,
  before: Pick<SuiteHead, "id" | "version" | "caseCount" | "size">,
  { settings, summary, digest, ended, started }: NewVersion,
): Promise<void> {
  const [suiteId, number] = [before.id, before.version + 1];
  const caseCount = before.caseCount + started.length - ended.length;
  const size = before.size + bytes(started) - bytes(ended);
  if (caseCount > limits.cases) throw new InputError(tooManyCases);
  if (size > limits.savedMegabytes * megabyte)
    throw new InputError(
      `The suite would be larger than the limit of ${limits.savedMegabytes} MB. Split it.`,
    );

  await tx.suiteVersion.createMany({
    data: [
      {
        suiteId,
        number,
        settings: JSON.stringify(settings),
        caseCount,
        size,
        digest,
        summary,
        createdBy: actor.name,
      },
    ],
  });
  for (let start = 0; start < ended.length; start += rowsAtOnce) {
    const ids = ended.slice(start, start + rowsAtOnce).map(({ caseId }) => caseId);
    await tx.$executeRaw`
      UPDATE suite_case SET "removedIn" = ${number}
      WHERE "suiteId" = ${suiteId}::uuid AND "removedIn" IS NULL AND "caseId" = ANY(${ids}::text[])`;
  }
  for (let start = 0; start < started.length; start += rowsAtOnce) {
    await tx.$executeRaw`
      INSERT INTO suite_case ("suiteId", "addedIn", "caseId", position, data, search)
      SELECT ${suiteId}::uuid, ${number}, "caseId", position, data, search
      FROM json_to_recordset(${JSON.stringify(started.slice(start, start + rowsAtOnce))}::json)
        AS given("caseId" text, position float8, data text, search text)`;
  }
  // Without fresh statistics the planner takes a large suite for a small one, and sorts it for every page.
  if (started.length >= rowsAtOnce)
    await tx.$executeRaw`ANALYZE suite_case ("suiteId", "caseId", position, "addedIn", "removedIn")`;
}
