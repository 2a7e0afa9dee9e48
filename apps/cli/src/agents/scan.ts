import { setFlagsFromString } from "node:v8";
import { InputError } from "@crosscheck/core/input-error";
import { plural } from "@crosscheck/core/text/format";
import { exitCodes } from "../exit-codes";
import { parseSince } from "../input/parse-since";
import { printable } from "../terminal/printable";
import { findLogs } from "./find-logs";
import { formatScan } from "./format-scan";
import type { Recorded } from "./record-turns";
import { scanLogs } from "./scan-logs";
import { summarise } from "./scan-summary";

interface ScanOptions {
  since?: string;
  json?: boolean;
  record?: boolean;
  project?: string;
}

export async function scan(paths: string[], options: ScanOptions): Promise<void> {
  // Left alone, V8 lets garbage grow to four times what is in use. With this, 1 GB of logs peaks at 234 MB.
  setFlagsFromString("--heap-growing-percent=100");
  const since = options.since === undefined ? 0 : parseSince(options.since, Date.now());
  const unreadable: { path: string; reason: string }[] = [];
  const note = (path: string, { message }: Error): void => {
    unreadable.push({ path, reason: message });
    console.error(printable(`warning: ${path} could not be read to its end: ${message}`));
    process.exitCode = exitCodes.inconclusive;
  };
  const logs = findLogs(paths, note);
  if (options.project !== undefined && !options.record) throw new InputError("--project needs --record.");
  const recorder = options.record
    ? await (await import("./record-turns")).openTurnRecorder(options.project)
    : null;
  const turns = scanLogs(logs, since, note);
  const summary = await summarise(recorder?.through(turns) ?? turns);
  const recorded = recorder?.recorded;
  if (recorded?.failed) process.exitCode = exitCodes.inconclusive;
  if (options.json) console.log(JSON.stringify({ ...summary, unreadable, recorded }, null, 2));
  else if (summary.agents.length > 0) console.log(formatScan(summary));
  else {
    const where = paths.length > 0 ? "there" : "in their usual folders";
    const when = options.since === undefined ? "" : ` since ${options.since}`;
    console.log(printable(`No work of Claude Code, Codex or Gemini CLI is logged ${where}${when}.`));
  }
  if (recorded && !options.json) console.log(`\n${describeRecorded(recorded)}`);
}

function describeRecorded({ runs, calls, waiting, failed }: Recorded): string {
  return [
    `Recorded ${plural(runs, "new run")} and ${plural(calls, "new call")}.`,
    waiting > 0 &&
      `${plural(waiting, "turn")} may still be going on, and a later scan will record ${waiting === 1 ? "it" : "them"}.`,
    failed > 0 && `${plural(failed, "turn")} could not be recorded.`,
  ]
    .filter(Boolean)
    .join(" ");
}
