import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { transcriptSchema } from "../../case/transcript";
import { type LogOptions, LogReader } from "./log-reader";
import type { Turn } from "./turn";

/** A recording's main log, or with 1 its subagent's. */
function linesOf(scene: string, which = 0): string[] {
  const folder = new URL(`recordings/${scene}/`, import.meta.url);
  const logs = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".jsonl"),
  );
  return readFileSync(new URL(logs.sort()[which] ?? "", folder), "utf8")
    .trimEnd()
    .split("\n");
}

function read(lines: (string | object)[], options?: LogOptions): Turn[] {
  const reader = new LogReader(options);
  return [
    ...lines.flatMap((line) => reader.read(typeof line === "string" ? line : JSON.stringify(line))),
    ...reader.end(),
  ];
}

function outline(turn: Turn | undefined): string {
  const words = turn?.transcript.flatMap((step) => {
    if (step.type !== "tool") return step.type === "gap" ? "gap" : [];
    return step.result ? step.name + (step.result.exitCode ? "!" : "") : `${step.name}?`;
  });
  return words?.join(" ") ?? "";
}

const task = "Fix the failing test.";

describe.each([
  ["claude-code", "claude-sonnet-5", [2, 4, 3], "Bash! Read Edit Bash", { cacheWriteTokens: 200 }],
  ["codex", "gpt-5.5", [2, 4, 2], "exec_command! apply_patch exec_command", { reasoningTokens: 20 }],
  [
    "gemini-cli",
    "gemini-2.5-pro",
    [2, 3, 2],
    "run_shell_command! replace run_shell_command",
    { reasoningTokens: 20 },
  ],
])("a log of %s", (agent, model, calls, steps, usage) => {
  const lines = linesOf(`${agent}-sent-back`);
  const turns = read(lines);

  test("has a turn for each report, and the hook's message is no task", () => {
    expect(turns).toMatchObject([
      { agent, model, task, report: "I fixed `sum.js`. All tests pass.", wasSentBack: false },
      { task, report: "I fixed `sum.js`, and all 2 tests pass.", wasSentBack: true },
      { task: expect.stringMatching(/commit/i), wasSentBack: false, directory: "/home/dev/project" },
    ]);
    expect(outline(turns[1])).toBe(steps);
    expect(turns[1]?.transcript.at(-2)).toMatchObject({
      result: { exitCode: 0, text: expect.stringContaining("# pass 2") },
    });
    expect(transcriptSchema.safeParse(turns[2]?.transcript).error).toBeUndefined();
  });

  test("counts each call once, as the endpoint did", () => {
    expect(turns.map((turn) => turn.calls.length)).toEqual(calls);
    for (const call of turns.flatMap((turn) => turn.calls))
      expect(call).toMatchObject({
        model,
        usage: { inputTokens: 1300, cachedTokens: 1000, outputTokens: 50, ...usage },
      });
  });

  test("may have unknown lines and a half-written last one", () => {
    expect(read([...lines.flatMap((line) => [line, '{"type":"new"}', "null", ""]), '{"type":"assi'])).toEqual(
      turns,
    );
  });

  test("has a gap where a line in the middle is broken", () => {
    expect(outline(read(lines.toSpliced(-2, 0, '{"type":"assi')).at(-1))).toContain("gap");
  });
});

test.each([
  ["claude-code-compaction", "Read Edit Bash gap"],
  ["codex-compaction", "apply_patch exec_command gap"],
  ["codex-code-mode", "exec_command! apply_patch exec_command"],
  ["claude-code-subagent", "Agent gap"],
  ["codex-subagent", "spawn_agent wait_agent gap"],
])("%s ends as %s", (scene, steps) => {
  expect(outline(read(linesOf(scene)).at(-1))).toBe(steps);
});

test.each([
  ["claude-code-subagent", ["Agent Read Edit Bash"]],
  ["claude-code-background-subagent", ["Agent gap", "Agent Read Edit Bash"]],
  [
    "codex-subagent",
    [expect.stringMatching(/^spawn_agent (wait_agent )?apply_patch (wait_agent )?exec_command$/)],
  ],
])("%s takes in the subagent's log, whose own last words are no report", (scene, steps) => {
  const subagent = new LogReader();
  const own = [...linesOf(scene, 1).flatMap((line) => subagent.read(line)), ...subagent.end()];
  expect(own.map(({ report }) => report)).toEqual([null]);
  expect(read(linesOf(scene), { subagentSteps: () => subagent.timedSteps() }).map(outline)).toEqual(steps);
});

test("a background command has no result until its notification, which is no task", () => {
  const turns = read(linesOf("claude-code-background"));
  expect(turns.map(outline)).toEqual(["Read Edit Bash?", "Read Edit Bash"]);
  expect(turns.map((turn) => turn.task)).toEqual([task, task]);
});

test("a script whose tools are not logged is a gap, and what it prints is no evidence", () => {
  const lines = linesOf("codex-code-mode").filter((line) => !line.includes("item_completed"));
  expect(outline(read(lines)[0])).toBe("gap");
});

test("Codex without usage records and events gives the same, though it repeats its counts", () => {
  const lines = linesOf("codex-sent-back")
    .filter((line) => !/token_usage_record|item_completed/.test(line))
    .flatMap((line) => (line.includes('"token_count"') ? [line, line] : line));
  const turns = read(lines);
  expect(turns.map(({ calls }) => calls.length)).toEqual([2, 4, 2]);
  expect(outline(turns[1])).toBe("exec_command! apply_patch exec_command");
  expect(turns[1]?.transcript.at(-2)).toMatchObject({ result: { exitCode: 0 } });
});

describe("Claude Code's rows", () => {
  let count = 0;
  const row = (type: string, message: object) => ({
    type,
    message,
    uuid: `u${count++}`,
    parentUuid: null,
    sessionId: "s",
  });
  const reply = (id: string, text: string, more = {}) =>
    row("assistant", { id, model: "m", content: [{ type: "text", text }], ...more });

  test("count once with the largest usage, though repeated, and a synthetic one not at all", () => {
    const rows = [
      row("user", { content: [{ text: "<system-reminder>Note</system-reminder>" }, { text: "Go." }] }),
      reply("a", "One.", { usage: { input_tokens: 5, output_tokens: 1 } }),
      reply("a", "Two.", { usage: { input_tokens: 5, output_tokens: 9 } }),
      reply("b", "API error", { model: "<synthetic>" }),
    ];
    expect(read([...rows, ...rows])).toMatchObject([
      {
        task: "Go.",
        report: "One.\n\nTwo.",
        calls: [{ id: "a", usage: { inputTokens: 5, outputTokens: 9, cachedTokens: null } }],
      },
    ]);
  });

  test("are not all kept", () => {
    const [turn] = read(Array.from({ length: 100 }, (_, index) => reply(`m${index}`, "x".repeat(100_000))));
    expect(turn?.transcript.length).toBeLessThan(50);
    expect(outline(turn)).toBe("gap");
  });
});

test("other JSON lines are no log", () => {
  expect(read([{ task: "Go.", output: "Done." }])).toEqual([]);
});
