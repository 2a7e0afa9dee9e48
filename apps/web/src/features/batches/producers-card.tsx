import { costPerVerified } from "@crosscheck/core/batches/summarize-batch";
import { formatCostTotal, formatDollars } from "@crosscheck/core/ledger/format-usage";
import type { BatchDetail } from "@crosscheck/server/batches/batch-detail";
import type { ReactNode } from "react";
import { withQuery } from "@/host/query";
import { Card } from "@/ui/card";
import { DataTable } from "@/ui/data-table";
import { Link } from "@/ui/link";
import { none, PassRate, Scores } from "./estimates";
import { ProducerName } from "./producer-name";

export function ProducersCard({ detail }: { detail: BatchDetail }): ReactNode {
  const { id, producers, judge, source } = detail.batch;
  const [first, second] = producers.flatMap(({ producer }) => producer ?? []);
  // A stored draft is the only draft of its run.
  const drafted = !source && detail.producers.some(({ drafts }) => drafts);
  const compare = second && (
    <Link
      href={withQuery("/batches/compare", {
        baseline: id,
        baselineProducer: first,
        candidate: id,
        producer: second,
      })}
      className="link"
    >
      Compare two of them
    </Link>
  );
  return (
    <Card title="Producers" aside={compare}>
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
        {producers.map(({ producer, passRate, firstPassRate, scores, counts }, index) => {
          const { usage, drafts } = detail.producers[index] ?? {};
          const each = usage && costPerVerified(usage, counts.passed);
          return (
            <tr key={producer}>
              <td>
                <Link
                  href={withQuery("/runs", { batch: id, model: producer ?? undefined })}
                  className="plain-link"
                >
                  <ProducerName id={producer} />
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
              <td>{each ? formatDollars(each) : none}</td>
            </tr>
          );
        })}
      </DataTable>
    </Card>
  );
}
