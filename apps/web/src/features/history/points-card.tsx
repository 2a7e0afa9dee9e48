import { formatNumber } from "@crosscheck/core/text/format";
import type { HistoryPoint } from "@crosscheck/server/batches/history/get-history";
import { TrendingDown } from "lucide-react";
import type { ReactNode } from "react";
import { ColumnName } from "@/features/batches/column-name";
import { compareLink } from "@/features/batches/compare-link";
import { PassRate, Scores } from "@/features/batches/estimates";
import { GitLabel } from "@/features/batches/git-label";
import { type Query, withQuery } from "@/host/query";
import { ButtonLink } from "@/ui/button";
import { Card } from "@/ui/card";
import { DataTable } from "@/ui/data-table";
import { Link } from "@/ui/link";
import { Time } from "@/ui/time";
import { judgingLabel } from "./history-lines";

const firstBatches = 10;

interface PointsCardProps {
  points: HistoryPoint[];
  query: Query;
  aside: ReactNode;
}

/** The charts' figures as a table, which is also how a keyboard or a screen reader gets at them. */
export function PointsCard({ points, query, aside }: PointsCardProps): ReactNode {
  const shown = query.batches === "all" ? points : points.slice(-firstBatches);
  const rows = shown.toReversed().flatMap((point) => point.series.map((series) => ({ point, ...series })));
  const judged = rows.some(({ judging }) => judging);
  const { criterion } = query;
  return (
    <Card title="Batches" aside={aside}>
      <DataTable
        label="Figures of each batch"
        headings={[
          "Batch",
          "Producer",
          "Pass rate",
          "First drafts",
          judged && `${criterion ? `Score for ${criterion}` : "Score"}, first → final`,
        ]}
        className="whitespace-nowrap"
      >
        {rows.map(({ point, producer, variant, judging, first, final, criteria, worseThan }) => {
          const column = { producer, variant };
          const graded = (draft: "first" | "final"): typeof final.scores =>
            criteria
              .filter(({ id }) => id === criterion)
              .map((each) => ({ scale: each.scale, cases: 0, value: each[draft], interval: null }));
          return (
            <tr key={`${point.id} ${producer} ${variant}`}>
              <td>
                <Link
                  href={
                    query.case
                      ? withQuery("/runs", { batch: point.id, case: query.case })
                      : `/batches/${point.id}`
                  }
                  className="block max-w-64 truncate plain-link"
                >
                  {point.name}
                </Link>
                <span className="text-xs text-muted">
                  v{point.suiteVersion}, <Time iso={point.createdAt} />
                </span>
                <span className="block w-64 empty:hidden">
                  <GitLabel git={point.git} />
                </span>
              </td>
              <td>
                <ColumnName {...column} />
                <span className="block max-w-64 truncate text-xs text-muted" title={judgingLabel(judging)}>
                  {judgingLabel(judging)}
                </span>
              </td>
              <td>
                <PassRate rate={final.passRate} unchecked={final.counts.unchecked} />
                {final.counts.inconclusive > 0 && (
                  <span className="block text-xs text-unsure">
                    {formatNumber(final.counts.inconclusive)} inconclusive left out
                  </span>
                )}
                {worseThan && (
                  <Link
                    href={compareLink(worseThan, column, point.id, column)}
                    className="flex items-center gap-1 text-xs font-medium text-bad underline underline-offset-2"
                  >
                    <TrendingDown className="size-3.5" /> Regression
                  </Link>
                )}
              </td>
              <td>
                <PassRate rate={first.passRate} unchecked={first.counts.unchecked} />
              </td>
              {judged && (
                <td>
                  <Scores
                    scores={criterion ? graded("final") : final.scores}
                    first={criterion ? graded("first") : first.scores}
                  />
                </td>
              )}
            </tr>
          );
        })}
      </DataTable>
      {shown.length < points.length && (
        <div className="flex justify-end border-t px-4 py-2">
          <ButtonLink href={withQuery("/history", { ...query, batches: "all" })} scroll={false}>
            Show all {points.length} batches
          </ButtonLink>
        </div>
      )}
    </Card>
  );
}
