import { contextDocuments } from "@crosscheck/core/case/case";
import { caseFiller } from "@crosscheck/core/suites/case-filler";
import type { IdentifiedCase } from "@crosscheck/core/suites/suite";
import { excerpt } from "@crosscheck/core/text/format";
import { storable } from "@crosscheck/db/storable";
import type { Services } from "../platform/services";
import { type CaseRow, caseOf, findRows, inVersion } from "./case-rows";
import type { SuiteHead } from "./find-suite";
import { literally } from "./list-suites";

export interface CaseSummary {
  id: string;
  /** The start of the task as it runs. */
  title: string;
  templated: boolean;
  documents: number;
  checks: number;
  hasSystem: boolean;
  hasOutput: boolean;
}

export interface CasePage {
  items: CaseSummary[];
  nextCursor: string | null;
}

const pageSize = 50;

export async function listCases(
  { database }: Services,
  head: SuiteHead,
  { q = "", cursor }: { q?: string; cursor?: string },
): Promise<CasePage> {
  const rows = await database.prisma.suiteCase.findMany({
    where: {
      ...inVersion(head),
      position: { gt: Number.isFinite(Number(cursor)) ? Number(cursor) : -1 },
      ...(q.trim() !== "" && { search: { contains: literally(storable(q.trim().toLowerCase())) } }),
    },
    select: { position: true, data: true },
    orderBy: { position: "asc" },
    take: pageSize + 1,
  });
  const fill = caseFiller({ template: head.settings.template, variants: head.settings.variants }, []);
  const items = rows
    .slice(0, pageSize)
    .map(caseOf)
    .map((entry) => ({
      id: entry.id,
      title: excerpt(fill({ task: entry.task, variables: entry.variables }).task, 240),
      templated: !entry.task,
      documents: contextDocuments(entry.context).length,
      checks: entry.checks?.length ?? 0,
      hasSystem: typeof entry.system === "string",
      hasOutput: typeof entry.output === "string",
    }));
  return { items, nextCursor: rows.length > pageSize ? String(rows[pageSize - 1]?.position) : null };
}

/** The case with that id. Without one, a sample: the first that the template makes, or else the first. */
export async function getCase(
  services: Services,
  head: SuiteHead,
  id?: string,
): Promise<IdentifiedCase | null> {
  const first = (where: object): Promise<CaseRow | null> =>
    services.database.prisma.suiteCase.findFirst({
      where: { ...inVersion(head), ...where },
      orderBy: { position: "asc" },
    });
  const row =
    id === undefined
      ? (head.settings.template && (await first({ data: { not: { contains: ',"task":"' } } }))) ||
        (await first({}))
      : (await findRows(services, head, [id])).get(id);
  return row ? caseOf(row) : null;
}
