import { homedir } from "node:os";
import { join } from "node:path";
import type { Agent } from "@crosscheck/core/input/transcripts/turn";

interface AgentFolders {
  /** The user's own folder for the agent. */
  home(): string;
  /** The same folder in a project. */
  project: string;
  /** The file with the hooks, in either. */
  settings: string;
  /** The event of the agent's stopping. */
  event: string;
  /** Folders of `home`. */
  logs: string[];
}

export const agentFolders: Record<Agent, AgentFolders> = {
  "claude-code": {
    home: () => process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"),
    project: ".claude",
    settings: "settings.json",
    event: "Stop",
    logs: ["projects"],
  },
  codex: {
    home: () => process.env.CODEX_HOME || join(homedir(), ".codex"),
    project: ".codex",
    settings: "hooks.json",
    event: "Stop",
    logs: ["sessions", "archived_sessions"],
  },
  "gemini-cli": {
    home: () => join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini"),
    project: ".gemini",
    settings: "settings.json",
    event: "AfterAgent",
    logs: ["tmp"],
  },
};
