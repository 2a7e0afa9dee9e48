import { isIn } from "@crosscheck/core/batches/column";
import { pairCases } from "@crosscheck/core/batches/compare-batches";
import { type Change, changeSchema } from "@crosscheck/core/batches/comparison";
import { limits } from "@crosscheck/core/limits";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { Prisma } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { z } from "zod";
import type { Services } from "../platform/services";
import { compareSides, type StoredComparison } from "./get-comparison";
import { findResults, type Result } from "./list-results";
import { findSides, type Side } from "./sides";

const viewSchema = z.object({
  candidate: z.string(),
  show: z.union([changeSchema, z.literal("unpaired")]).optional(),
  case: z.string().max(limits.caseId).overwrite(storable).optional(),
  cursor: z.coerce.number().int().min(0).default(0),
});

export interface ComparedCase {
  caseId: string;
  title: string;
  baseline: Result[];
  candidate: Result[];
}

export interface ComparisonView extends Omit<StoredComparison, "changed"> {
  show: Change | "unpaired";
  items: ComparedCase[];
  /** The case whose outputs are shown side by side. */
  selected: ComparedCase | null;
  nextCursor: string | null;
}

const pageSize = 20;

/** A comparison with one page of its cases. It opens on the broken ones, since those need a look most. */
export async function getComparisonView({ database }: Services, input: unknown): Promise<ComparisonView> {
  const db = database.prisma;
  const query = parseInput(viewSchema, input);
  const compared = await compareSides(db, await findSides(db, query.candidate, input));
  const { changed: _, ...comparison } = compared.comparison;
  const {
    sides,
    rows: [before, after],
  } = compared;
  const kinds = ["broken", "fixed", "unchanged", "unpaired"] as const;
  const show = query.show ?? kinds.find((kind) => comparison.cases[kind] > 0) ?? "broken";
  const changes = new Map(pairCases(before, after).map(({ caseId, change }) => [caseId, change]));
  const all = [...new Set([...after, ...before].map(({ caseId }) => caseId))];
  const matching = all.filter((caseId) => (changes.get(caseId) ?? "unpaired") === show);
  const end = query.cursor + pageSize;
  const ids = matching.slice(query.cursor, end);
  const wanted = query.case && all.includes(query.case) ? query.case : ids[0];

  const detail = async (side: Side): Promise<Result[]> => {
    const rest = Prisma.sql`AND r."caseId" = ANY(${[...ids, wanted ?? ""]}::text[]) ORDER BY r.id`;
    return (await findResults(db, side.batch.id, rest)).filter(isIn(side));
  };
  const [earlier, later] = await Promise.all([detail(sides[0]), detail(sides[1])]);
  const caseOf = (caseId: string): ComparedCase => {
    const own = (rows: Result[]): Result[] => rows.filter((row) => row.caseId === caseId);
    const [baseline, candidate] = [own(earlier), own(later)];
    return { caseId, title: (candidate[0] ?? baseline[0])?.title ?? "", baseline, candidate };
  };
  return {
    ...comparison,
    show,
    items: ids.map(caseOf),
    selected: wanted === undefined ? null : caseOf(wanted),
    nextCursor: end < matching.length ? String(end) : null,
  };
}
