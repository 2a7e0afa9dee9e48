/*
 * Runs real coding agents on a scripted endpoint, with Crosscheck's hook installed, and keeps their logs and
 * stop events. The agents get a full shell, so run it where there is no network but loopback. It needs
 * `claude`, `codex`, `gemini` and `crosscheck` on the PATH.
 *
 *   tsx scripts/record-agents/main.ts FOLDER [SCENE...]
 */
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type Scene, scenesIn, subagentTask } from "./scenes";
import { startEndpoint } from "./scripted-endpoint";
import { setUpAgent } from "./set-up-agent";
import { stripLog } from "./strip-log";

const [out, ...chosen] = process.argv.slice(2);
if (!out) throw new Error("Name the folder for the recordings.");
const home = mkdtempSync(join(tmpdir(), "agents"));
const project = join(home, "project");

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function makeProject(): void {
  write(
    join(home, ".gitconfig"),
    "[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n",
  );
  write(join(home, ".npmrc"), "update-notifier=false\n");
  write(join(project, "package.json"), '{ "type": "module", "scripts": { "test": "node --test" } }\n');
  write(join(project, "sum.js"), "export const sum = (a, b) => a - b;\n");
  write(
    join(project, "sum.test.js"),
    `import assert from "node:assert";
import test from "node:test";
import { sum } from "./sum.js";
test("adds nothing", () => assert.equal(sum(1, 0), 1));
test("adds", () => assert.equal(sum(1, 2), 3));\n`,
  );
}

/** A subagent's request holds its task, other than as the argument of the call that started it. */
function isSubagent(request: string): boolean {
  const { messages, input } = JSON.parse(request);
  const items: { role?: string; type?: string }[] = messages ?? input ?? [];
  return items.some(
    (item) =>
      (item.role === "user" || item.type === "agent_message") && JSON.stringify(item).includes(subagentTask),
  );
}

async function record(name: string, scene: Scene, folder: string): Promise<void> {
  makeProject();
  const replies = [...scene.replies];
  const subagent = [...(scene.subagent ?? [])];
  let unexpected = 0;
  const endpoint = await startEndpoint(name.replaceAll("-", "_"), (request) => {
    const reply = (isSubagent(request) ? subagent : replies).shift();
    if (!reply) unexpected++;
    return reply ?? { say: "The script has ended." };
  });
  const stops = join(home, "stops");
  const agent = setUpAgent(scene, home, endpoint.url, stops);
  const options = {
    cwd: project,
    env: { NODE_ENV: "production" as const, PATH: process.env.PATH, HOME: home, ...agent.env },
  };
  execSync(
    `git init -q && crosscheck hook install ${scene.agent} && git add -A && git commit -qm Start`,
    options,
  );
  for (const [index, prompt] of scene.prompts.entries()) {
    const [command = "", ...args] = agent.command(prompt, index > 0);
    await once(spawn(command, args, { ...options, stdio: ["ignore", 2, 2], timeout: 90_000 }), "close");
  }
  endpoint.close();

  rmSync(folder, { recursive: true, force: true });
  const keep = (from: string, to: string): void =>
    write(join(folder, to), stripLog(readFileSync(from, "utf8"), home));
  for (const path of readdirSync(agent.logs, { recursive: true, encoding: "utf8" })) {
    if (/\.jsonl$/.test(path)) keep(join(agent.logs, path), path.replace(/^(?:-[^/]*|[\d/]+|project)\//, ""));
  }
  keep(stops, "stops.ndjson");
  // A hook that blocks too seldom leaves replies over, and one that blocks too often runs out of them.
  const left = replies.length + subagent.length;
  console.log(`${name}: ${left} replies left over, ${unexpected} requests too many`);
  if (left + unexpected > 0) process.exitCode = 1;
}

for (const [name, scene] of Object.entries(scenesIn(project))) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  try {
    await record(name, scene, join(out, name));
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
