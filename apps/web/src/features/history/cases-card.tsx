import { finishedRuns } from "@crosscheck/core/batches/finished-runs";
import { formatNumber } from "@crosscheck/core/text/format";
import type { CaseLine } from "@crosscheck/server/batches/history/case-history";
import type { History } from "@crosscheck/server/batches/history/get-history";
import { Shuffle, TrendingDown } from "lucide-react";
import type { ReactNode } from "react";
import { CasePager } from "@/features/batches/case-pager";
import { ColumnName } from "@/features/batches/column-name";
import { type Query, withQuery } from "@/host/query";
import { Card, CardNote } from "@/ui/card";
import { DataTable } from "@/ui/data-table";
import { Link } from "@/ui/link";
import { Segments } from "@/ui/segments";

const marks = {
  regressed: {
    label: "Regressed",
    Icon: TrendingDown,
    look: "bg-bad-soft text-bad",
    why: "It has passed before, and fails now",
  },
  flaky: {
    label: "Flaky",
    Icon: Shuffle,
    look: "bg-unsure-soft text-unsure",
    why: "It passes and fails with no change to the suite",
  },
} as const;

export function CasesCard({ history, query }: { history: History; query: Query }): ReactNode {
  const { cases, points, nextCursor } = history;
  const segments = ([undefined, "regressed", "flaky"] as const).map((mark) => ({
    label: `${mark ? marks[mark].label : "All"} ${formatNumber(history.marks[mark ?? "all"])}`,
    href: withQuery("/history", { ...query, mark, cursor: undefined }),
    current: query.mark === mark,
  }));
  return (
    <div id="cases" className="scroll-mt-4">
      <Card title="Cases" aside={<Segments label="Show cases" segments={segments} />}>
        {cases.length === 0 ? (
          <CardNote>
            {query.mark ? `No case is marked as ${query.mark}.` : "The latest batches have no such case."}
          </CardNote>
        ) : (
          <DataTable
            label="Cases over the latest batches"
            headings={["Case", "Oldest → latest", "Producer"]}
            className="whitespace-nowrap [&_td]:py-1.5 [&_td]:align-middle"
          >
            {cases.map(({ caseId, title, producer, variant, mark, cells }) => (
              <tr key={`${producer} ${variant} ${caseId}`}>
                <td className="w-full max-w-0 min-w-44">
                  <Link
                    href={withQuery("/history", {
                      ...query,
                      case: caseId,
                      mark: undefined,
                      cursor: undefined,
                    })}
                    title={caseId}
                    className="block truncate leading-6 normal-nums plain-link"
                  >
                    {title}
                  </Link>
                </td>

                <td>
                  <span className="flex items-center">
                    <CaseResults
                      cells={cells}
                      batches={points}
                      link={(batch) =>
                        withQuery("/runs", {
                          batch,
                          case: caseId,
                          model: producer ?? undefined,
                          variant: variant ?? undefined,
                        })
                      }
                    />
                    {mark && <Mark {...marks[mark]} />}
                  </span>
                </td>
                <td>
                  <ColumnName {...{ producer, variant }} />
                </td>
              </tr>
            ))}
          </DataTable>
        )}
        <CasePager path="/history" query={query} nextCursor={nextCursor} />
      </Card>
    </div>
  );
}

function Mark({ label, Icon, look, why }: (typeof marks)[keyof typeof marks]): ReactNode {
  return (
    <span title={why} className={`badge ml-2 ${look}`}>
      <Icon className="size-3.5" /> {label}
    </span>
  );
}

interface CaseResultsProps {
  cells: CaseLine["cells"];
  /** Those of the cells come last. */
  batches: { id: string; name: string }[];
  link(batchId: string): string;
}

/** One case in each of the latest batches. A page has hundreds of these marks, so each is one bare element. */
function CaseResults({ cells, batches, link }: CaseResultsProps): ReactNode {
  return (
    <span className="flex text-xs font-medium text-unsure *:grid *:h-6 *:w-8 *:place-items-center *:rounded-md [&>a:hover]:bg-sunken">
      {batches.slice(-cells.length).map(({ id, name }, column) => {
        const cell = cells[column];
        if (!cell)
          return (
            <span key={id} aria-hidden className="text-edge">
              ·
            </span>
          );
        const runs = finishedRuns(cell);
        const uniform = (["passed", "failed", "unchecked", "inconclusive"] as const).find(
          (verdict) => cell[verdict] === runs,
        );
        const open = cell.unchecked > 0 ? `, ${cell.unchecked} unchecked` : "";
        return (
          <a
            key={id}
            href={link(id)}
            title={`${name}: ${uniform ?? `${cell.passed} of ${runs} passed${open}`}`}
            data-glyph={uniform}
          >
            {!uniform && `${cell.passed}/${runs}`}
          </a>
        );
      })}
    </span>
  );
}
