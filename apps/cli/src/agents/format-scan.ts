import { formatCostTotal, formatTokenTotals } from "@crosscheck/core/ledger/format-usage";
import { formatNumber, plural } from "@crosscheck/core/text/format";
import { printable } from "../terminal/printable";
import { type Example, groupings, type ScanSummary } from "./scan-summary";

const standings = ["backed", "contradicted", "unbacked", "stale", "unmeasured"] as const;
const titles = { agents: "Agent", models: "Model", projects: "Project" };
const mostRows = 15;

export function formatScan(summary: ScanSummary): string {
  const { reports, claims, usage } = summary.total;
  const header = [
    "Reports",
    "Backed",
    "Contradicted",
    "Unbacked",
    "Stale",
    "Unmeasured",
    "Tokens in",
    "Out",
    "Cost",
  ];
  const rows = groupings.flatMap((grouping) => {
    const groups = summary[grouping];
    return [
      [titles[grouping], ...header],
      ...groups
        .slice(0, mostRows)
        .map((group) => [
          group.name ?? "unknown",
          ...[
            group.reports,
            ...standings.map((each) => group.claims[each]),
            group.usage.inputTokens,
            group.usage.outputTokens,
          ].map(formatNumber),
          formatCostTotal({ ...group.usage, clientCalls: 0 }),
        ]),
      ...(groups.length > mostRows ? [[`${formatNumber(groups.length - mostRows)} more in --json`]] : []),
      [],
    ];
  });
  const widths = ["", ...header].map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const table = rows.map((row) =>
    row
      .map((cell, column) =>
        column % header.length === 0 ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0),
      )
      .join("  ")
      .trimEnd(),
  );

  const all = standings.reduce((sum, each) => sum + claims[each], 0);
  const failed = all - claims.backed - claims.unmeasured;
  const totals = { ...usage, clientCalls: 0 };
  return printable(
    [
      ...table,
      ...summary.worst.flatMap(formatExample),
      `${formatNumber(failed)} of ${plural(all, "claim")} failed, in ${plural(reports, "report")}.`,
      `${plural(usage.calls, "call")}: ${formatTokenTotals(totals)}. Of those, ${formatNumber(usage.cachedTokens)} read from a cache, ${formatNumber(usage.cacheWriteTokens)} written to one and ${formatNumber(usage.reasoningTokens)} for reasoning.`,
      `At list prices: ${formatCostTotal(totals)}`,
    ].join("\n"),
  );
}

function formatExample({ standing, said, evidence, time, log }: Example): string[] {
  return [`${standing}: "${said}"`, `  ${evidence}`, `  ${time.slice(0, 16)}Z  ${log}`, ""];
}
