import { columnName } from "@crosscheck/core/batches/column";
import { describeFirstDrafts } from "@crosscheck/core/batches/describe-comparison";
import { formatGit } from "@crosscheck/core/batches/git-state";
import { resultOf, unchecked } from "@crosscheck/core/run/result";
import { excerpt, formatNumber } from "@crosscheck/core/text/format";
import { printable } from "../terminal/printable";
import { confusionRows } from "./confusion-rows";
import { figureTable } from "./figure-table";
import type { Gate } from "./gate";
import { comparedWith, type SuiteReport } from "./suite-report";

/** Keeps the report under the 65,536 characters of a pull request's comment. */
const mostListed = 100;

export function markdownReport(report: SuiteReport, { reasons }: Gate): string {
  // The unchecked come last, so that many of them cannot push a failure off the list.
  const others = report.results
    .filter(({ verdict }) => verdict !== "passed")
    .sort((a, b) => Number(resultOf(a) === unchecked) - Number(resultOf(b) === unchecked));
  const rows = others.slice(0, mostListed).map((result) => {
    const name = text(excerpt(result.caseId, 60));
    return [
      result.url ? `[${name}](${result.url})` : name,
      text(columnName(result)),
      resultOf(result) ?? "cancelled",
      text(excerpt(result.reason ?? "", 200)),
    ];
  });
  const comparisons = report.producers.flatMap((own) => {
    const { comparison } = own;
    if (!comparison) return [];
    const broken =
      comparison.brokenCases.length > 0 ? ` Broken: ${excerpt(comparison.brokenCases.join(", "), 600)}` : "";
    const sentences = [comparison.sentence, describeFirstDrafts(comparison)].filter(Boolean).join(" ");
    const other = comparedWith(own);
    return text(
      `${columnName(own)} against the baseline${other ? `'s ${other}` : ""}. ${sentences}${broken}`,
    );
  });
  const parts = [
    `## Crosscheck: ${text(report.suite)}`,
    ...reasons.map((reason) => `**${text(reason)}**`),
    table(figureTable(report).map((row) => row.map(text))),
    ...comparisons,
    ...report.producers.flatMap((own) => {
      const matrix = confusionRows(own.confusion).map((row) => row.map(text));
      return matrix.length > 0 ? [`Confusion matrix of ${text(columnName(own))}:`, table(matrix)] : [];
    }),
    rows.length > 0 && table([["Case", "Producer", "Verdict", "Reason"], ...rows]),
    others.length > rows.length && `${formatNumber(others.length - rows.length)} more did not pass.`,
    report.git && `Commit: ${text(formatGit(report.git))}`,
    report.url && `[Open the batch](${report.url})`,
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

function table([head = [], ...body]: string[][]): string {
  return [head, head.map(() => "---"), ...body].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

/** Reasons quote models, whose words must not become markup, links or mentions of people. */
function text(value: string): string {
  return printable(value)
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>|~&!#$]/g, "\\$&")
    .replace(/@(?=[a-z])|:(?=\/\/)|www(?=\.)/gi, "$&\u200B");
}
