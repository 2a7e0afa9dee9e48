import { columnKey, isIn } from "@crosscheck/core/batches/column";
import { formatNumber } from "@crosscheck/core/text/format";
import type { BatchDetail } from "@crosscheck/server/batches/batch-detail";
import type { Grid } from "@crosscheck/server/batches/batch-grid";
import clsx from "clsx";
import type { ReactNode } from "react";
import { CauseLabel } from "@/features/runs/cause-label";
import { type Query, withQuery } from "@/host/query";
import { Card, CardNote } from "@/ui/card";
import { DataTable } from "@/ui/data-table";
import { Link } from "@/ui/link";
import { Segments } from "@/ui/segments";
import { StatusIcon } from "@/ui/status";
import { CasePager } from "./case-pager";
import { ColumnName } from "./column-name";
import { GridAnswer } from "./grid-answer";
import { ResultMarks } from "./result-marks";

interface GridCardProps {
  detail: BatchDetail;
  grid: Grid | string;
  query: Query;
}

export function GridCard({ detail: { batch, causes }, grid, query }: GridCardProps): ReactNode {
  const path = `/batches/${batch.id}`;
  const filters = [
    { label: "All" },
    { label: "Passed", show: "passed" },
    { label: "Failed", show: "failed" },
    { label: "Unchecked", show: "unchecked" },
    { label: "Inconclusive", show: "inconclusive" },
    ...(batch.repeats > 1 || batch.producers.length > 1 ? [{ label: "Mixed", show: "mixed" }] : []),
    ...(batch.status === "finished" ? [] : [{ label: "No verdict", show: "unfinished" }]),
  ];
  const segments = filters.map(({ label, show }) => ({
    label,
    href: withQuery(path, { show }),
    current: query.show === show && !query.expected,
  }));
  return (
    <div id="cases" className="scroll-mt-4">
      <Card title="Cases" aside={<Segments label="Show cases" segments={segments} />}>
        {causes.length > 0 && (
          <nav aria-label="Causes" className="flex flex-wrap gap-1.5 border-b px-4 py-2 text-xs">
            {causes.map(({ verdict, cause, runs }) => {
              const current = query.cause === cause && query.show === verdict;
              return (
                <Link
                  key={verdict + cause}
                  href={withQuery(path, current ? {} : { show: verdict, cause })}
                  scroll={false}
                  aria-current={current || undefined}
                  className="flex h-6 items-center gap-1.5 rounded-full border px-2 hover:bg-sunken aria-[current]:border-accent aria-[current]:bg-accent-soft"
                >
                  <StatusIcon status={verdict} />
                  <CauseLabel cause={cause} />{" "}
                  <span className="text-muted tabular-nums">{formatNumber(runs)}</span>
                </Link>
              );
            })}
          </nav>
        )}
        {typeof grid === "string" ? (
          <CardNote>These filters cannot be read. {grid}</CardNote>
        ) : (
          <>
            <GridTable batch={batch} cases={grid.cases} answers={grid.answers} />
            <CasePager path={path} query={query} nextCursor={grid.nextCursor} />
          </>
        )}
      </Card>
    </div>
  );
}

function GridTable({
  batch,
  cases,
  answers,
}: Pick<BatchDetail, "batch"> & Pick<Grid, "cases" | "answers">): ReactNode {
  if (cases.length === 0)
    return (
      <CardNote>{batch.missing === batch.size ? "No run has arrived yet." : "No case matches."}</CardNote>
    );
  return (
    <DataTable
      label="Cases by producers"
      className="answers-table [&_th]:whitespace-normal!"
      headings={[
        "Case",
        ...batch.producers.map(({ producer, variant }) => (
          <ColumnName key={columnKey({ producer, variant })} {...{ producer, variant }} />
        )),
      ]}
    >
      {cases.map(({ caseId, title, results }) => (
        <tr key={caseId}>
          <td
            className={clsx("sm:max-w-0 sm:min-w-44", batch.producers.length > 1 ? "sm:w-1/5" : "sm:w-2/5")}
          >
            <span className="line-clamp-4 normal-nums">{title}</span>
            <span className="block truncate font-mono text-xs text-muted">
              {batch.suite && !batch.source ? (
                <Link
                  href={withQuery("/history", { suite: batch.suite.id, case: caseId })}
                  title="This case over time"
                  className="hover:underline"
                >
                  {caseId}
                </Link>
              ) : (
                caseId
              )}
            </span>
          </td>
          {batch.producers.map(({ producer, variant }) => {
            const own = results.filter(isIn({ producer, variant }));
            return (
              <td
                key={columnKey({ producer, variant })}
                className="sm:max-w-0 sm:min-w-48 empty:max-sm:hidden"
              >
                {own.length > 0 && (
                  <>
                    <span className="mb-1 block sm:hidden">
                      <ColumnName {...{ producer, variant }} />
                    </span>
                    <ResultMarks results={own} />
                    <GridAnswer results={own} answers={answers} />
                  </>
                )}
              </td>
            );
          })}
        </tr>
      ))}
    </DataTable>
  );
}
