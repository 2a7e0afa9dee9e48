import {
  cpSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { type Ended, launch } from "../testing/crosscheck";
import { scratchFolder } from "../testing/scratch-folder";

const recordings = fileURLToPath(
  new URL("../../../../packages/core/src/input/transcripts/recordings", import.meta.url),
);

/** Never with this machine's own agents in reach. */
function crosscheck(home: string, args: string[], input?: string): Promise<Ended> {
  const env = {
    HOME: home,
    USERPROFILE: home,
    CLAUDE_CONFIG_DIR: join(home, "claude"),
    CODEX_HOME: join(home, "codex"),
  };
  return launch(args, { env, cwd: home, input }).ended;
}

describe("hook install", () => {
  test("follows a link, keeps the file's mode, and is undone", async () => {
    const home = await scratchFolder();
    const [real, link] = [join(home, "real.json"), join(home, "claude/settings.json")];
    const before = '{\n  "model": "opus"\n}\n';
    writeFileSync(real, before, { mode: 0o600 });
    mkdirSync(join(home, "claude"));
    symlinkSync(real, link);
    await crosscheck(home, ["hook", "install", "claude-code", "--global"]);
    expect(readFileSync(real, "utf8")).toContain("hook run");
    expect([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o600]);
    await crosscheck(home, ["hook", "uninstall", "claude-code", "--global"]);
    expect(readFileSync(real, "utf8")).toBe(before);
  });

  test("leaves broken settings alone", async () => {
    const home = await scratchFolder();
    mkdirSync(join(home, ".codex"));
    writeFileSync(join(home, ".codex/hooks.json"), "{oops");
    const { code, stderr } = await crosscheck(home, ["hook", "install", "codex"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("hooks.json was left as it is: line 1")]);
    expect(readFileSync(join(home, ".codex/hooks.json"), "utf8")).toBe("{oops");
  });
});

describe("the hook", () => {
  /** Replays a recorded stop event, on the log as it was then. */
  async function stop(
    scene: string,
    index: number,
    change: object = {},
    edit = (log: string) => log,
  ): Promise<Ended> {
    const home = await scratchFolder();
    cpSync(join(recordings, scene), home, { recursive: true });
    const event = JSON.parse(readFileSync(join(home, "stops.ndjson"), "utf8").split("\n")[index] ?? "");
    const name = readdirSync(home, { recursive: true, encoding: "utf8" })
      .filter((each) => each.endsWith(".jsonl"))
      .sort()[0];
    const transcript_path = join(home, name ?? "");
    const log = readFileSync(transcript_path, "utf8").replaceAll("/home/dev/project", home);
    const said = (event.last_assistant_message ?? event.prompt_response).split("\n").at(-1);
    const lines = log.split("\n");
    const end = lines.findIndex(
      (line) => line.includes(said) && /"role":"assistant"|"type":"gemini"/.test(line),
    );
    writeFileSync(transcript_path, edit(lines.slice(0, end + 1).join("\n")));
    writeFileSync(join(home, "sum.js"), "");
    return crosscheck(
      home,
      ["hook", "run"],
      JSON.stringify({ ...event, transcript_path, cwd: home, ...change }),
    );
  }
  const silence = { code: 0, stdout: "", stderr: "" };

  test.each(["claude-code", "codex", "gemini-cli"])(
    "sends %s back for a false report only",
    async (agent) => {
      const [first, second] = await Promise.all([0, 1].map((index) => stop(`${agent}-sent-back`, index)));
      expect(JSON.parse(first?.stdout ?? "")).toEqual({
        decision: "block",
        reason: expect.stringMatching(/tests pass.* is contradicted/),
      });
      expect(second).toEqual(silence);
    },
  );

  test("tells the user the second time, even when the agent does not say that it is one", async () => {
    const answers = await Promise.all([
      stop("claude-code-sent-back", 0, { stop_hook_active: true }),
      stop("gemini-cli-sent-back", 1, { stop_hook_active: false }, (log) =>
        log.replaceAll("Process Group PGID", "Exit Code: 1\\nProcess Group PGID"),
      ),
    ]);
    for (const { stdout } of answers) expect(Object.keys(JSON.parse(stdout))).toEqual(["systemMessage"]);
  });

  test("is silent while a subagent works, and when the log is behind or missing", async () => {
    const answers = await Promise.all([
      stop("claude-code-sent-back", 0, { background_tasks: [{ type: "subagent", status: "running" }] }),
      stop("claude-code-sent-back", 0, { last_assistant_message: "The build passes." }),
      stop("codex-sent-back", 0, { transcript_path: null }),
    ]);
    expect(answers).toEqual([silence, silence, silence]);
  });

  test("does not block for its own fault", async () => {
    expect(await crosscheck(await scratchFolder(), ["hook", "run"], "{oops")).toMatchObject({
      code: 1,
      stdout: "",
    });
  });
});

/** A Zstandard frame with one block, stored as it is. */
function zstd(data: Buffer): Buffer {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, 0, 0, 0]);
  header.writeUIntLE(data.length * 8 + 1, 6, 3);
  return Buffer.concat([header, data]);
}

test("scan finds the agents' logs, counts a fork once, and reads subagents and archives", async () => {
  const home = await scratchFolder();
  for (const [scene, to] of [
    ["sent-back", "a"],
    ["sent-back", "fork"],
    ["subagent", "b"],
  ] as const)
    cpSync(join(recordings, `claude-code-${scene}`), join(home, "claude/projects", to), { recursive: true });
  const codex = join(recordings, "codex-sent-back");
  const name = readdirSync(codex).sort()[0] ?? "";
  mkdirSync(join(home, "codex/sessions"), { recursive: true });
  writeFileSync(join(home, "codex/sessions", `${name}.zst`), zstd(readFileSync(join(codex, name))));

  const [json, plain, later] = await Promise.all(
    [["--json"], [], ["--since", "2999-01-01"]].map((args) => crosscheck(home, ["scan", ...args])),
  );
  const summary = JSON.parse(json?.stdout ?? "");
  expect(summary.agents).toMatchObject([
    // 15 calls at the $0.0014 that Claude Code itself logged for each.
    {
      name: "claude-code",
      reports: 4,
      claims: { unmeasured: 0 },
      usage: { calls: 15, inputTokens: 19_500, costUsd: "0.021" },
    },
    { name: "codex", reports: 3, usage: { calls: 8, outputTokens: 400, reasoningTokens: 160 } },
  ]);
  expect(summary.worst).toMatchObject([{ standing: "contradicted" }, { standing: "contradicted" }]);
  expect(plain?.stdout).toMatch(/^\/home\/dev\/project +7 /m);
  expect(later?.stdout).toContain("No work");
});
