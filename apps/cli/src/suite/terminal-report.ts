import { describeFirstDrafts } from "@crosscheck/core/batches/describe-comparison";
import { formatGit } from "@crosscheck/core/batches/git-state";
import { excerpt, plural } from "@crosscheck/core/text/format";
import { exitCodes } from "../exit-codes";
import { colours, paintAs } from "../terminal/colours";
import { printable } from "../terminal/printable";
import { confusionLines } from "./confusion-rows";
import { figureTable } from "./figure-table";
import type { Gate } from "./gate";
import { comparedWith, type SuiteReport } from "./suite-report";

/** What `suite run` prints at the end: a block for each column, then what the gates decided. */
export function terminalReport(report: SuiteReport, { exitCode, reasons }: Gate): string {
  const [labels = [], ...rows] = figureTable(report);
  const blocks = rows.map(([name = "", passed, failed, unchecked, inconclusive, ...rest], index) => {
    const own = report.producers[index];
    const { comparison, counts, stoppedByBudget } = own ?? {};
    const cancelled = counts?.cancelled ? `, ${counts.cancelled} cancelled` : "";
    const facts = [
      [
        "Runs",
        `${passed} passed, ${failed} failed, ${unchecked} unchecked, ${inconclusive} inconclusive${cancelled}`,
      ],
      ...rest.map((value, column) => [labels[column + 5], value]),
      [
        "Stopped",
        stoppedByBudget ? `by the budget, with ${plural(stoppedByBudget, "run")} that no rate counts` : null,
      ],
      ["Compared with", own && comparedWith(own)],
      ["Baseline", comparison?.sentence],
      ["", comparison && describeFirstDrafts(comparison)],
      ["Broken", excerpt(comparison?.brokenCases.join(", ") ?? "", 400)],
    ];
    const lines = facts.flatMap(([label, value]) =>
      value ? `  ${(label ?? "").padEnd(16)} ${printable(value)}` : [],
    );
    return [colours.bold(printable(name)), ...lines, ...confusionLines(own?.confusion ?? null)].join("\n");
  });
  const status =
    exitCode === exitCodes.passed ? "passed" : exitCode === exitCodes.failed ? "failed" : "inconclusive";
  const rulings = reasons.map((reason) => paintAs(status, printable(reason))).join("\n");
  const commit = report.git && `Commit ${printable(formatGit(report.git))}`;
  return `\n${[...blocks, commit, report.url && `Recorded at ${report.url}`, rulings].filter(Boolean).join("\n\n")}`;
}
