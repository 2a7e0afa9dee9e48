#!/usr/bin/env node
// A Claude Code hook that keeps the agent from stopping on a false report. Register it for both
// `UserPromptSubmit` and `Stop`. Its arguments go to `crosscheck verify`, such as: --command "npm test"
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const event = JSON.parse(readFileSync(0, "utf8"));
const folder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "crosscheck-hook");
const promptFile = join(folder, encodeURIComponent(event.session_id));

if (event.hook_event_name === "UserPromptSubmit") {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(promptFile, event.prompt);
} else if (existsSync(promptFile) && event.last_assistant_message) {
  // A file that is older than the prompt is no evidence of this turn's work.
  const since = statSync(promptFile).mtime.toISOString();
  const input = JSON.stringify({
    task: readFileSync(promptFile, "utf8"),
    output: event.last_assistant_message,
  });
  const args = ["verify", "-", "--json", "--since", since, ...process.argv.slice(2)];
  const { stdout, stderr, error } = spawnSync("crosscheck", args, {
    input,
    cwd: event.cwd,
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
  if (!stdout) {
    // Exit code 1 shows the message to the user and lets the agent stop: broken machinery is not bad work.
    console.error(`Crosscheck could not verify this turn: ${error?.message ?? stderr}`);
    process.exit(1);
  }
  /** @type {import("crosscheck").Run} */
  const run = JSON.parse(stdout);
  if (run.verdict === "failed") {
    const failed = run.findings.filter(({ status }) => status === "failed");
    const faults = failed.length > 0 ? failed.map(({ repair, message }) => repair ?? message) : [run.reason];
    // The agent gets one repair. If that fails too, the user is told instead.
    const answer = event.stop_hook_active
      ? { systemMessage: `Crosscheck: ${run.reason}` }
      : { decision: "block", reason: `Your work was checked and is wrong:\n- ${faults.join("\n- ")}` };
    console.log(JSON.stringify(answer));
  }
}
