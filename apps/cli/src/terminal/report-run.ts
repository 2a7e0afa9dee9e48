import { formatCostTotal, formatTokenTotals } from "@crosscheck/core/ledger/format-usage";
import { compareRows } from "@crosscheck/core/run/compare-rows";
import type { Run, RunFile } from "@crosscheck/core/run/run";
import { excerpt, plural } from "@crosscheck/core/text/format";
import { describeUnsourced } from "@crosscheck/core/verifiers/unsourced/find-unsourced";
import { colours, statusLabel } from "./colours";
import { printable } from "./printable";
import { verdictLine } from "./verdict-line";

/** What `run` prints at the end: the answer, then how it measured up, with the verdict last. */
export function reportRun(
  run: Omit<Run, "files"> & { files: (RunFile & { realPath: string })[]; url?: string | null },
): string {
  const files = run.files.map(({ realPath, size, writtenBy }) => {
    const by = writtenBy === "pipeline" ? "saved by the pipeline" : "written by the model";
    return `File    ${printable(realPath)} ${colours.dim(`(${plural(size, "byte")}, ${by})`)}`;
  });
  const scores = run.judgement?.criteria.map(({ id, score }) => `${id} ${score}`).join(", ");
  const facts = [
    ...files,
    ...(scores ? [`Score   ${run.score} of 10 ${colours.dim(`(${scores})`)}`] : []),
    ...(run.calls.length > 0
      ? [
          `Tokens  ${formatTokenTotals(run.usage)} over ${plural(run.calls.length, "call")}; ${formatCostTotal(run.usage)}`,
        ]
      : []),
    ...(run.unsourced.length > 0
      ? [`${statusLabel("warning")} ${printable(describeUnsourced(run.unsourced))}`]
      : []),
    ...run.warnings.map((warning) => `${statusLabel("warning")} ${printable(warning)}`),
    ...(run.url ? [`Page    ${run.url}`] : []),
  ];
  return [printable(run.output?.trim() ?? ""), comparison(run), facts.join("\n"), verdictLine(run)]
    .filter(Boolean)
    .join("\n\n");
}

function comparison(run: Run): string {
  const { rows } = compareRows(run.plan, run);
  if (rows.length === 0) return "";
  const cell = (text: string | null | undefined): string => printable(excerpt(text || "-", 36));
  const cells = [
    ["Asked", "Model said", "Measured"],
    ...rows.map((row) => [cell(row.asked), cell(row.gave ?? row.said[0]?.said), cell(row.measured)]),
  ];
  const widths = [0, 1, 2].map((column) => Math.max(...cells.map((line) => line[column]?.length ?? 0)));
  const [head = "", ...body] = cells.map((line) =>
    line.map((text, column) => text.padEnd(widths[column] ?? 0)).join("  "),
  );
  return [
    colours.dim(head.trimEnd()),
    ...rows.map(
      (row, index) =>
        `${body[index]}  ${statusLabel(row.status)}${row.planner ? colours.dim(`  planned by ${printable(row.planner)}`) : ""}`,
    ),
  ].join("\n");
}
