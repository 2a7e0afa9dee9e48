import type { SuiteSettings } from "@crosscheck/core/suites/suite";
import { yamlText } from "@crosscheck/core/suites/suite-yaml";
import type { Services } from "../platform/services";
import { caseOf } from "./case-rows";
import { changedSettings, settingNames } from "./describe-change";
import { findSuite, type SuiteHead } from "./find-suite";

export interface VersionPage {
  items: { number: number; summary: string; caseCount: number; savedBy: string; savedAt: string }[];
  nextCursor: string | null;
}

/** What one version changed, as YAML before and after. A text is empty where there was nothing. */
export interface VersionChanges {
  items: { title: string; before: string; after: string }[];
  /** Cases that changed too and are not among the items. */
  more: number;
}

const pageSize = 50;
const shownCases = 20;
const shownLength = 50_000;

export async function listVersions(
  { database }: Services,
  { id, latest }: SuiteHead,
  cursor?: string,
): Promise<VersionPage> {
  const below = /^\d{1,9}$/.test(cursor ?? "") ? Number(cursor) : latest + 1;
  const rows = await database.prisma.suiteVersion.findMany({
    where: { suiteId: id, number: { lt: below } },
    select: { number: true, summary: true, caseCount: true, createdBy: true, createdAt: true },
    orderBy: { number: "desc" },
    take: pageSize,
  });
  const items = rows.map(({ createdBy, createdAt, ...row }) => ({
    ...row,
    savedBy: createdBy,
    savedAt: createdAt.toISOString(),
  }));
  const last = rows.at(-1)?.number ?? 1;
  return { items, nextCursor: last > 1 ? String(last) : null };
}

export async function versionChanges(services: Services, head: SuiteHead): Promise<VersionChanges> {
  const before: SuiteSettings =
    head.version > 1 ? (await findSuite(services, head.id, head.version - 1)).settings : {};
  const shown = (value: unknown): string => {
    if (value === null || value === undefined) return "";
    const text = typeof value === "string" ? value : yamlText(value);
    return text.length > shownLength ? `${text.slice(0, shownLength)}\n… (cut short here)` : text;
  };
  // A case that only moved has two rows with the same data.
  const { rows } = await services.database.pool.query<{
    id: string;
    before: string | null;
    after: string | null;
    total: string;
  }>(
    `SELECT "caseId" AS id, old.data AS before, new.data AS after, count(*) OVER () AS total
     FROM (SELECT "caseId", position, data FROM suite_case WHERE "suiteId" = $1 AND "removedIn" = $2) old
     FULL JOIN (SELECT "caseId", position, data FROM suite_case WHERE "suiteId" = $1 AND "addedIn" = $2) new USING ("caseId")
     WHERE old.data IS DISTINCT FROM new.data
     ORDER BY coalesce(new.position, old.position) LIMIT $3`,
    [head.id, head.version, shownCases],
  );
  const caseText = (data: string | null): string => shown(data === null ? null : caseOf({ data }));
  return {
    items: [
      ...changedSettings(before, head.settings).map((key) => ({
        title: `The ${settingNames[key]}`,
        before: shown(before[key]),
        after: shown(head.settings[key]),
      })),
      ...rows.map((row) => ({
        title: `Case ${row.id}`,
        before: caseText(row.before),
        after: caseText(row.after),
      })),
    ],
    more: Number(rows[0]?.total ?? 0) - rows.length,
  };
}
