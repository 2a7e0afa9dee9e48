import { formatNumber, plural } from "@crosscheck/core/text/format";
import type { ReactNode } from "react";
import { type Query, withQuery } from "@/host/query";
import { requireSession } from "@/host/session";
import { Card, CardNote } from "@/ui/card";
import { FigureTable } from "@/ui/data-table";
import { FigureCell, ShareCell } from "./share-cell";
import { withTags } from "./with-tags";

const verdicts = ["passed", "failed", "unchecked", "inconclusive"] as const;

/** The team's own runs that pass the `filter`, by the values of a tag. */
export async function PassRatesCard({
  filter,
  groupBy,
}: {
  filter: Query;
  groupBy: string;
}): Promise<ReactNode> {
  const rates = await (await requireSession()).passRates({ ...filter, groupBy });
  const byTag = typeof rates === "string" ? null : rates.byTag;
  return (
    <Card title={`By ${groupBy}`} aside={byTag && plural(byTag.values, "value")}>
      {byTag && byTag.values > 0 ? (
        <FigureTable
          label={`Pass rates by ${groupBy}`}
          headings={["Value", "Runs", "Passed", "Failed", "Unchecked", "Inconclusive"]}
        >
          {byTag.groups.map(({ value, results }) => {
            const tag = withTags(filter.tag, { [groupBy]: value });
            const link = (more: Query): string =>
              withQuery("/runs", { ...filter, live: "false", tag, ...more });
            return (
              <tr key={value}>
                <td className="max-w-64 truncate">{value}</td>
                <FigureCell href={link({ status: "finished" })}>{formatNumber(results.runs)}</FigureCell>
                {verdicts.map((verdict) => (
                  <ShareCell key={verdict} {...{ results, verdict, link }} />
                ))}
              </tr>
            );
          })}
        </FigureTable>
      ) : (
        <CardNote>{typeof rates === "string" ? rates : "None of these runs has this tag."}</CardNote>
      )}
      {byTag && byTag.values > 0 && byTag.rest.runs > 0 && (
        <CardNote>{plural(byTag.rest.runs, "more run")} with another value or none.</CardNote>
      )}
    </Card>
  );
}
