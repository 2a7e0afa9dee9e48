import { columnName } from "@crosscheck/core/batches/column";
import { formatRate } from "@crosscheck/core/batches/format-estimate";
import { readScale } from "@crosscheck/core/batches/scale-of";
import { formatCostPerPass, formatCostTotal, formatTokenTotals } from "@crosscheck/core/ledger/format-usage";
import { formatNumber } from "@crosscheck/core/text/format";
import type { ColumnReport, SuiteReport } from "./suite-report";

/** A header and a row for each column, as plain text. */
export function figureTable({ producers }: SuiteReport): string[][] {
  return [
    [
      "Producer",
      "Passed",
      "Failed",
      "Unchecked",
      "Inconclusive",
      "Pass rate (95%)",
      "First drafts",
      "Score",
      "Tokens",
      "Cost",
    ],
    ...producers.map((own) => [
      columnName(own),
      ...[own.counts.passed, own.counts.failed, own.counts.unchecked, own.counts.inconclusive].map(
        formatNumber,
      ),
      ...[own.passRate, own.firstPassRate].map((rate) => (rate ? formatRate(rate) : "none")),
      scoreOf(own),
      formatTokenTotals(own.usage),
      formatCostTotal(own.usage) +
        (own.costPerVerifiedUsd ? `, ${formatCostPerPass(own.costPerVerifiedUsd, own.usage)} a pass` : ""),
    ]),
  ];
}

/** Means under different rubrics are never merged. */
function scoreOf({ scores }: ColumnReport): string {
  const rubricOf = (scale: string): string => (scores.length > 1 ? ` ${readScale(scale).rubric}` : "");
  return scores.map(({ value, scale }) => value.toFixed(2) + rubricOf(scale)).join(", ") || "not judged";
}
