import { statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { sentBackOpening, type Turn } from "@crosscheck/core/input/transcripts/turn";
import { type Fields, listOf, stringOf } from "@crosscheck/core/parse/loose-json";
import { excerpt } from "@crosscheck/core/text/format";
import { failsRun } from "@crosscheck/core/verifiers/agent-claims/agent-claim";
import { checkTranscriptClaims } from "@crosscheck/core/verifiers/agent-claims/check-transcript-claims";
import { diskEvidence } from "./disk-evidence";
import { readLog } from "./read-log";

export type StopAnswer = { decision: "block"; reason: string } | { systemMessage: string } | null;

/** How much of a log's end is read. What lies before is a gap. */
const tailBytes = 6 * 2 ** 20;

/** Claude Code writes its log every tenth of a second, so the report may not be there yet. */
const waitsMs = [40, 80, 80];

/** What the hook says to an agent's stop event. Null lets the agent stop. */
export async function answerStop(event: Fields): Promise<StopAnswer> {
  const path = stringOf(event.transcript_path);
  const said = stringOf(event.last_assistant_message ?? event.prompt_response)?.trim();
  const running = listOf(event.background_tasks).filter(({ status }) => status === "running");
  // The agent is only waiting, and will stop again when its subagents have ended.
  if (!path || said === "" || running.some(({ type }) => type === "subagent")) return null;
  const read = await lastTurn(path, said);
  if (!read) return null;
  const { turn, report, since } = read;

  const here = stringOf(event.cwd) ?? process.cwd();
  const project = process.env.CLAUDE_PROJECT_DIR ?? turn.directory ?? here;
  // A command that still runs may yet write the file.
  const disk = running.length > 0 ? undefined : diskEvidence([project, here], since);
  const failed = checkTranscriptClaims({ report, transcript: turn.transcript, disk }).filter(failsRun);
  if (failed.length === 0) return null;

  const lines = failed.slice(0, 10).map(({ range, standing, evidence }) => {
    return `- "${excerpt(report.slice(...range), 200)}" is ${standing}: ${evidence}`;
  });
  // Gemini CLI forgets `stop_hook_active` after a tool call, so the log must show that this is the first time.
  const mayHaveBeenSentBack = turn.wasSentBack || (turn.agent === "gemini-cli" && turn.task === null);
  if (event.stop_hook_active || mayHaveBeenSentBack)
    return { systemMessage: `Crosscheck: the agent's report does not hold.\n${lines.join("\n")}` };
  const advice = "Do what is missing and check it, or correct the report to say what really happened.";
  return {
    decision: "block",
    reason: `${sentBackOpening}, and it does not hold:\n${lines.join("\n")}\n${advice}`,
  };
}

/** The turn that ends in what the agent said. Null when the log never shows it, since then steps may be missing too. */
async function lastTurn(
  path: string,
  said: string | undefined,
): Promise<{ turn: Turn; report: string; since: number | null } | null> {
  let seenSize = 0;
  for (const wait of [0, ...waitsMs]) {
    if (wait > 0) await setTimeout(wait);
    const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    if (size === seenSize) continue;
    seenSize = size;
    const from = Math.max(0, size - tailBytes);
    let turn: Turn | undefined;
    let began: number | undefined;
    for (turn of readLog(path, from)) began ??= turn.startedAt;
    if (turn?.report && (said === undefined || endsAlike(turn.report, said)))
      return { turn, report: turn.report, since: from === 0 && began ? began : null };
  }
  return null;
}

/** Agents join the parts of a reply in different ways, and Gemini CLI gives all that was said in the turn. */
function endsAlike(...texts: [string, string]): boolean {
  const [a = "", b = ""] = texts.map((text) => text.replace(/\s+/g, ""));
  return a.endsWith(b) || b.endsWith(a);
}
