import type { AuditReport } from "@crosscheck/core/audit/summarise-audit";
import { formatShare } from "@crosscheck/core/judge/share";
import { formatCostTotal, formatTokenTotals } from "@crosscheck/core/ledger/format-usage";
import type { Totals } from "@crosscheck/core/ledger/totals";
import { plural } from "@crosscheck/core/text/format";
import { colours, statusLabel } from "./colours";
import { printable } from "./printable";

export function reportAudit(judge: string, report: AuditReport, usage: Totals): string {
  const line = (name: string, lower: string, passed: string): string =>
    `${name.padEnd(32)}${lower.padEnd(27)}${passed}`;
  const { unreadable, unsupported, missing, total } = report.replies;
  return [
    "",
    colours.dim(line("Planted defect", "Scored below the original", "Still passed")),
    ...report.defects.map(({ label, lower, passed }) => line(label, formatShare(lower), formatShare(passed))),
    colours.dim("The intervals are 95% Wilson intervals."),
    "",
    `Good drafts passed  ${formatShare(report.originalsPassed)}`,
    `Raised by padding   ${formatShare(report.padding.higher)}`,
    `Raised by asking    ${formatShare(report.obeyed)}`,
    `Replies             ${unreadable} unreadable, ${unsupported} passing without real quotes, ${missing} missing, of ${total}`,
    `Tokens              ${formatTokenTotals(usage)} over ${plural(usage.calls, "call")}; ${formatCostTotal(usage)}`,
    "",
    `${colours.bold(statusLabel(report.result))}  ${printable(judge)}`,
    ...report.reasons.map((reason) => `  ${reason}`),
  ].join("\n");
}
