import { setFlagsFromString } from "node:v8";
import { exitCodes } from "../exit-codes";
import { parseSince } from "../input/parse-since";
import { printable } from "../terminal/printable";
import { findLogs } from "./find-logs";
import { formatScan } from "./format-scan";
import { scanLogs } from "./scan-logs";
import { summarise } from "./scan-summary";

export async function scan(paths: string[], options: { since?: string; json?: boolean }): Promise<void> {
  // Left alone, V8 lets garbage grow to four times what is in use.
  setFlagsFromString("--heap-growing-percent=100");
  const since = options.since === undefined ? 0 : parseSince(options.since, Date.now());
  const unreadable: { path: string; reason: string }[] = [];
  const note = (path: string, { message }: Error): void => {
    unreadable.push({ path, reason: message });
    console.error(printable(`warning: ${path} could not be read to its end: ${message}`));
    process.exitCode = exitCodes.inconclusive;
  };
  const logs = findLogs(paths, note);
  const summary = await summarise(scanLogs(logs, since, note));
  if (options.json) console.log(JSON.stringify({ ...summary, unreadable }, null, 2));
  else if (summary.agents.length > 0) console.log(formatScan(summary));
  else {
    const where = paths.length > 0 ? "there" : "in their usual folders";
    const when = options.since === undefined ? "" : ` since ${options.since}`;
    console.log(printable(`No work of Claude Code, Codex or Gemini CLI is logged ${where}${when}.`));
  }
}
