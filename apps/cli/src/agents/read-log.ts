import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { LogReader } from "@crosscheck/core/input/transcripts/log-reader";
import type { SubagentSteps } from "@crosscheck/core/input/transcripts/session";
import type { Agent, Turn } from "@crosscheck/core/input/transcripts/turn";
import { logLines } from "./log-lines";

/** A file that shows no agent in so many lines is something else. */
const patience = 2000;

/** The turns of a log from a byte on, with the work of its subagents. */
export function* readLog(path: string, from = 0): Generator<Turn> {
  const reader = new LogReader({ isTail: from > 0, subagentSteps: subagentsOf(path, []) });
  let count = 0;
  for (const line of logLines(path, from)) {
    yield* reader.read(line);
    if (!reader.agent && ++count > patience) return;
  }
  for (const turn of reader.end()) yield { ...turn, isOpen: true };
}

function subagentsOf(path: string, parents: string[]): SubagentSteps {
  return (agent, id) => {
    if (!/^[\w-]+$/.test(id) || parents.includes(id)) return null;
    try {
      const own = subagentLog(path, agent, id);
      if (!own) return null;
      const reader = new LogReader({ subagentSteps: subagentsOf(path, [...parents, id]) });
      for (const line of logLines(own)) reader.read(line);
      return reader.timedSteps();
    } catch (error) {
      // The reader then marks a gap.
      if ((error as NodeJS.ErrnoException).code !== undefined) return null;
      throw error;
    }
  };
}

function subagentLog(path: string, agent: Agent, id: string): string | undefined {
  if (agent === "claude-code")
    return join(path.replace(/\.jsonl(?:\.zst)?$/, ""), "subagents", `agent-${id}.jsonl`);
  const name = readdirSync(dirname(path)).find((each) => each.includes(`-${id}.jsonl`));
  return name && join(dirname(path), name);
}
