import type { Transcript } from "../../case/transcript";

export const agents = ["claude-code", "codex", "gemini-cli"] as const;

export type Agent = (typeof agents)[number];

/** How the stop hook's message begins, which is all that tells it from a user's in some logs. */
export const sentBackOpening = "Crosscheck held your report against what you did";

/** One request to a model. */
export interface LoggedCall {
  /** The same in every reading of the log, and in every fork of it. */
  id: string;
  model: string | null;
  /** Milliseconds since 1970. */
  time: number;
  usage: {
    /** The whole prompt, cached tokens included. */
    inputTokens: number | null;
    /** Everything generated, thinking included. */
    outputTokens: number | null;
    cachedTokens: number | null;
    cacheWriteTokens: number | null;
    /** Those of `cacheWriteTokens` that are kept for an hour, which costs more. */
    hourCacheWriteTokens: number | null;
    reasoningTokens: number | null;
  };
}

/** An agent's work up to where it stopped. One task has several when a hook or a notification wakes the agent. */
export interface Turn {
  /** The same in every reading of the log, and in every fork of it. */
  id: string;
  agent: Agent;
  /** What the user last asked. Null where that is not in what was read. */
  task: string | null;
  /** The agent's last message. Null for a turn that was cut off, and for a subagent's. */
  report: string | null;
  /** Everything up to the end of the turn, with as much of the earlier turns as is kept. */
  transcript: Transcript;
  /** Whether Crosscheck has sent the agent back since the user last spoke. */
  wasSentBack: boolean;
  /** Where the session began, whatever the agent's `cd` did later. */
  directory: string | null;
  model: string | null;
  /** Milliseconds since 1970. */
  startedAt: number;
  endedAt: number;
  calls: LoggedCall[];
  /** The log ends in it, and nothing in the log closes it. */
  isOpen?: true;
}
