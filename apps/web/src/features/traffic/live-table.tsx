import { formatNumber } from "@crosscheck/core/text/format";
import type { LiveFigures } from "@crosscheck/server/traffic/live-report-schema";
import type { ReactNode } from "react";
import { CostTotal } from "@/features/costs/cost-total";
import { FigureCell, ShareCell } from "@/features/tags/share-cell";
import { type Query, withQuery } from "@/host/query";
import { FigureTable } from "@/ui/data-table";
import { formatDuration } from "@/ui/format";
import { Link } from "@/ui/link";
import { liveLinks } from "./live-links";

interface LiveTableProps {
  by: string;
  rows: (Pick<LiveFigures, "usage" | "results"> & Partial<LiveFigures> & { name: string; filter: Query })[];
  query: Query;
  scope: Query;
}

/** A row's name narrows the page to it. */
export function LiveTable({ by, rows, query, scope }: LiveTableProps): ReactNode {
  const isTimed = rows.some(({ latency }) => latency);
  return (
    <FigureTable
      label={`Live traffic by ${by}`}
      headings={[
        "Name",
        "Calls",
        "Spend",
        isTimed && "Median",
        isTimed && "95%",
        "Runs",
        "Failed",
        "Unchecked",
      ]}
    >
      {rows.map(({ name, filter, usage, latency, results }) => {
        const links = liveLinks({ ...scope, ...filter });
        return (
          <tr key={name}>
            <td className="max-w-64 truncate">
              <Link href={withQuery("/live", { ...query, ...filter })} className="link">
                {name}
              </Link>
            </td>
            <FigureCell href={links.calls()}>{formatNumber(usage.calls)}</FigureCell>
            <td>{usage.calls > 0 ? <CostTotal usage={usage} /> : "–"}</td>
            {isTimed && <td>{latency ? formatDuration(latency.medianMs) : "–"}</td>}
            {isTimed && <td>{latency ? formatDuration(latency.p95Ms) : "–"}</td>}
            <FigureCell href={results.runs > 0 && links.runs()}>{formatNumber(results.runs)}</FigureCell>
            <ShareCell results={results} verdict="failed" link={links.runs} />
            <ShareCell results={results} verdict="unchecked" link={links.runs} />
          </tr>
        );
      })}
    </FigureTable>
  );
}
