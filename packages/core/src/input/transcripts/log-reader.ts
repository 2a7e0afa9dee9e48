import { type Fields, fieldsOf, parsed } from "../../parse/loose-json";
import { claudeCodeLines, isClaudeCodeLine } from "./claude-code-lines";
import { codexLines, isCodexLine } from "./codex-lines";
import { geminiCliLines, isGeminiCliLine } from "./gemini-cli-lines";
import type { TimedStep } from "./history";
import { Session, type SubagentSteps } from "./session";
import { type Agent, agents, type Turn } from "./turn";

interface Format {
  matches(line: Fields): boolean;
  open(session: Session): (line: Fields) => void;
}

const formats: Record<Agent, Format> = {
  "claude-code": { matches: isClaudeCodeLine, open: claudeCodeLines },
  codex: { matches: isCodexLine, open: codexLines },
  "gemini-cli": { matches: isGeminiCliLine, open: geminiCliLines },
};

export interface LogOptions {
  subagentSteps?: SubagentSteps;
  /** The lines begin in the middle of the log. */
  isTail?: boolean;
}

/** Reads a coding agent's log a line at a time, and tells the agent by content. */
export class LogReader {
  private log: { session: Session; read(line: Fields): void } | undefined;
  private isAfterBrokenLine = false;

  constructor(private readonly options: LogOptions = {}) {}

  /** Null until a line has shown whose log it is. */
  get agent(): Agent | null {
    return this.log?.session.agent ?? null;
  }

  /** The turns that this line ends. */
  read(text: string): Turn[] {
    const value = parsed(text.charCodeAt(0) === 0xfeff ? text.slice(1) : text);
    if (value === text) {
      this.isAfterBrokenLine ||= this.log !== undefined && text.trim() !== "";
      return [];
    }
    const line = fieldsOf(value);
    this.log ??= this.open(line);
    if (!this.log) return [];
    const { session, read } = this.log;
    // A broken last line is still being written. One in the middle is lost.
    if (this.isAfterBrokenLine) session.gap("A line of the log cannot be read.");
    this.isAfterBrokenLine = false;
    if (typeof line.timestamp === "string")
      session.time = Math.max(session.time, Date.parse(line.timestamp) || 0);
    read(line);
    return session.turns.splice(0);
  }

  /** The turn that the log ends in, if any. */
  end(): Turn[] {
    this.log?.session.endTurn();
    return this.log?.session.turns.splice(0) ?? [];
  }

  /** The steps that are kept, for the session that this log's subagent worked for. */
  timedSteps(): TimedStep[] | null {
    return this.log?.session.history.timedSteps() ?? null;
  }

  private open(line: Fields): LogReader["log"] {
    const agent = agents.find((each) => formats[each].matches(line));
    if (!agent) return undefined;
    const session = new Session(agent, this.options.subagentSteps);
    if (this.options.isTail) session.gap("The earlier part of the log was not read.");
    return { session, read: formats[agent].open(session) };
  }
}
