import type { WorkspaceView } from "@crosscheck/core/case/workspace";
import type { Result } from "@crosscheck/core/run/result";
import type { Run } from "@crosscheck/core/run/run";
import { formatNumber } from "@crosscheck/core/text/format";
import type { Range } from "@crosscheck/core/text/range";
import { describeUnsourced } from "@crosscheck/core/verifiers/unsourced/find-unsourced";
import { colours, paintAs, type Status, statusLabel } from "./colours";
import { printable } from "./printable";
import { claimsOfSuccess, reportClaims } from "./report-claims";
import { reportDemands } from "./report-demands";
import { verdictLine } from "./verdict-line";

interface Places {
  /** What to call the case. */
  name: string | null;
  /** What to call its output. */
  source: string;
  files: WorkspaceView;
}

const shownWidth = 100;

/** A case's verdict, then each finding that is not a pass, pointing at the text as a linter does. */
export async function reportCase(
  run: Run & { url?: string | null },
  { name, source, files }: Places,
): Promise<string> {
  const lines = [verdictLine(run, name)];
  if (run.demands.some(({ checkedBy }) => checkedBy !== "code")) lines.push(...reportDemands(run.demands));
  for (const { asked, planner } of run.plan.checks)
    if (planner)
      lines.push(`  ${colours.dim(`${printable(planner)} planned the check for ${printable(asked)}`)}`);
  const listed = claimsOfSuccess(run);
  lines.push(...reportClaims(listed));
  for (const { status, verifier, aboutClaims, message, file, range, ask, answers = [] } of run.findings) {
    const isListed = listed.some((claim) => claim.holds === false && String(claim.range) === String(range));
    if ((status === "passed" && !ask) || (isListed && aboutClaims)) continue;
    lines.push("", `  ${statusLabel(status)} ${colours.dim(verifier)}  ${printable(message)}`);
    for (const { reason } of answers) lines.push(`    ${colours.dim(printable(reason))}`);
    const text = file === null ? run.output : range && (await files.read(file))?.text;
    if (text && range && status !== "passed")
      lines.push(...codeFrame(text, range, file ?? source, status).map((line) => `    ${line}`));
  }
  if (run.unsourced.length > 0)
    lines.push("", `  ${statusLabel("warning")} ${printable(describeUnsourced(run.unsourced))}`);
  for (const { id, score, reason } of run.judgement?.criteria ?? []) {
    if (run.verdict !== "passed")
      lines.push(`  ${String(score).padStart(2)} ${id.padEnd(12)} ${colours.dim(printable(reason))}`);
  }
  for (const warning of run.warnings) lines.push(`  ${statusLabel("warning")} ${printable(warning)}`);
  if (run.url) lines.push(`  ${colours.dim(run.url)}`);
  return lines.length > 1 ? `${lines.join("\n")}\n` : lines.join("");
}

function codeFrame(text: string, [start, end]: Range, name: string, status: Status): string[] {
  const before = text.slice(0, start).split(/\r\n?|\n/);
  const lead = before.at(-1) ?? "";
  const rest = /^[^\r\n]*/.exec(text.slice(start, start + shownWidth))?.[0] ?? "";
  const shownLead = lead.length > shownWidth / 2 ? `…${lead.slice(-shownWidth / 4)}` : lead;
  const line = printable(shownLead + rest)
    .replaceAll("\t", " ")
    .slice(0, shownWidth);
  const carets = "^".repeat(Math.max(1, Math.min(end - start, line.length - shownLead.length)));
  const number = String(before.length);
  return [
    colours.dim(`${printable(name)}:${number}:${lead.length + 1}`),
    `${colours.dim(`${number} │`)} ${line}`,
    `${colours.dim(`${" ".repeat(number.length)} │`)} ${" ".repeat(shownLead.length)}${paintAs(status, carets)}`,
  ];
}

export function reportTally(results: (Result | null)[]): string {
  const count = (result: Result): string =>
    `${formatNumber(results.filter((other) => other === result).length)} ${result}`;
  return `\n${count("passed")}, ${count("failed")}, ${count("inconclusive")}, ${count("unchecked")}`;
}
