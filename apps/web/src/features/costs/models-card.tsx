import { knownCounts } from "@crosscheck/core/ledger/totals";
import { formatNumber } from "@crosscheck/core/text/format";
import type { ReactNode } from "react";
import { Card } from "@/ui/card";
import { FigureTable } from "@/ui/data-table";
import { formatDuration } from "@/ui/format";
import { Link } from "@/ui/link";
import { Meter } from "@/ui/meter";
import { ModelName } from "@/ui/model-name";
import { countText, figureOf, sizeOf } from "./measure";
import type { ReportProps } from "./report-props";
import { caveatsOf } from "./usage-figures";

export function ModelsCard({ report, measure, link }: ReportProps): ReactNode {
  const models = report.by.model.toSorted((a, b) => sizeOf(b.usage, measure) - sizeOf(a.usage, measure));
  const whole = sizeOf(report.usage, measure) || 1;
  const earlier = { from: report.previous.from, to: report.previous.to };
  return (
    <Card title="By model">
      <FigureTable
        label="Figures by model"
        headings={[
          "Model",
          "Cost",
          "Calls",
          "Tokens in",
          "Tokens out",
          "Time",
          `${measure === "cost" ? "Cost" : "Tokens"} before`,
        ]}
      >
        {models.map(({ id: model, usage, previous }) => {
          const { input, output } = knownCounts(usage);
          const count = (tokens: number | null, part: number, name: string): ReactNode => (
            <td>
              {countText(tokens)}
              {part > 0 && (
                <p className="text-xs text-muted">
                  {formatNumber(part)} {name}
                </p>
              )}
            </td>
          );
          return (
            <tr key={model}>
              <td className="w-2/5 min-w-52 space-y-1">
                <Link href={link({ model })} className="block hover:underline">
                  <ModelName id={model} />
                </Link>
                <Meter share={sizeOf(usage, measure) / whole} />
                <p className="text-xs text-muted">
                  {caveatsOf(usage, usage.costUsd && usage.freeCalls < usage.calls ? "cost" : "tokens").join(
                    ", ",
                  )}
                </p>
              </td>
              <td className="font-medium">{figureOf(usage, "cost")}</td>
              <td>
                <Link href={link({ model })} className="link">
                  {formatNumber(usage.calls)}
                </Link>
              </td>
              {count(input, usage.cachedTokens, "cached")}
              {count(output, usage.reasoningTokens, "thinking")}
              <td>{usage.durationMs > 0 ? formatDuration(usage.durationMs) : "–"}</td>
              <td className="text-muted">
                {previous.calls === 0 ? (
                  "–"
                ) : (
                  <Link href={link({ model, ...earlier })} className="hover:underline">
                    {figureOf(previous, measure)}
                  </Link>
                )}
              </td>
            </tr>
          );
        })}
      </FigureTable>
    </Card>
  );
}
