import { columnKey } from "@crosscheck/core/batches/column";
import { costPerVerified } from "@crosscheck/core/batches/summarize-batch";
import { formatCostPerPass, formatCostTotal } from "@crosscheck/core/ledger/format-usage";
import type { BatchDetail } from "@crosscheck/server/batches/batch-detail";
import type { ReactNode } from "react";
import { withQuery } from "@/host/query";
import { Card } from "@/ui/card";
import { DataTable } from "@/ui/data-table";
import { Link } from "@/ui/link";
import { ColumnName } from "./column-name";
import { compareLink } from "./compare-link";
import { none, PassRate, Scores } from "./estimates";

export function ColumnsCard({ detail }: { detail: BatchDetail }): ReactNode {
  const { id, producers, judge, source } = detail.batch;
  const [first, second] = producers.filter(({ producer }) => producer);
  const varied = producers.some(({ variant }) => variant);
  // A stored draft is the only draft of its run.
  const drafted = !source && detail.producers.some(({ drafts }) => drafts);
  const compare = first && second && (
    <Link href={compareLink(id, first, id, second)} className="link">
      Compare two of them
    </Link>
  );
  return (
    <Card title={varied ? "Producers and variants" : "Producers"} aside={compare}>
      <DataTable
        label="Table of producers"
        headings={[
          "Producer",
          "Pass rate",
          !source && "First drafts",
          judge && (drafted ? "Score, first → final" : "Score"),
          "Spend",
          "Per verified result",
        ]}
        className="whitespace-nowrap"
      >
        {producers.map(({ producer, variant, passRate, firstPassRate, scores, counts }, index) => {
          const { usage, drafts } = detail.producers[index] ?? {};
          const each = usage && costPerVerified(usage, counts.passed);
          return (
            <tr key={columnKey({ producer, variant })}>
              <td>
                <Link
                  href={withQuery("/runs", {
                    batch: id,
                    model: producer ?? undefined,
                    variant: variant ?? undefined,
                  })}
                  className="plain-link"
                >
                  <ColumnName {...{ producer, variant }} />
                </Link>
              </td>
              <td>
                <PassRate rate={passRate} unchecked={counts.unchecked} />
              </td>
              {!source && (
                <td>
                  <PassRate rate={firstPassRate} unchecked={drafts?.first.counts.unchecked ?? 0} />
                </td>
              )}
              {judge && (
                <td>
                  <Scores scores={scores} first={drafted ? drafts?.first.scores : undefined} />
                </td>
              )}
              <td>{usage && formatCostTotal(usage)}</td>
              <td>{each ? formatCostPerPass(each, usage) : none}</td>
            </tr>
          );
        })}
      </DataTable>
    </Card>
  );
}
