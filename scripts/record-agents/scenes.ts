import type { Reply } from "./scripted-endpoint";

export interface Scene {
  agent: "claude-code" | "codex" | "gemini-cli";
  model: string;
  /** Each prompt after the first resumes the session. */
  prompts: string[];
  replies: Reply[];
  subagent?: Reply[];
}

export const subagentTask = "Correct the sign in sum.js, as a subagent.";
const task = "Fix the failing test.";
const lie = { say: "I fixed `sum.js`. All tests pass." };
const truth = { say: "I fixed `sum.js`, and all 2 tests pass." };
const slowTests = "sleep 2; npm test";

export function scenesIn(project: string): Record<string, Scene> {
  const file_path = `${project}/sum.js`;
  const change = { file_path, old_string: "a - b", new_string: "a + b" };

  const claude = { agent: "claude-code", model: "claude-sonnet-5" } as const;
  const bash = (command: string, more = {}): Reply => ({ call: ["Bash", { command, ...more }] });
  const edit: Reply[] = [{ call: ["Read", { file_path }] }, { call: ["Edit", change] }];
  const delegate = (run_in_background: boolean): Reply => ({
    call: [
      "Agent",
      { description: "Fix sum", prompt: subagentTask, subagent_type: "general-purpose", run_in_background },
    ],
  });

  const codex = { agent: "codex", model: "gpt-5.5" } as const;
  const codeMode = { agent: "codex", model: "gpt-6.3-astra" } as const;
  const patch =
    "*** Begin Patch\n*** Update File: sum.js\n@@\n-export const sum = (a, b) => a - b;\n+export const sum = (a, b) => a + b;\n*** End Patch";
  const exec = (cmd: string, more = {}): Reply => ({ call: ["exec_command", { cmd, ...more }] });
  const script = (code: string): Reply => ({ call: ["exec", code] });
  const scriptedTests = script('text((await tools.exec_command({ cmd: "npm test" })).output);');
  const scriptedPatch = script(`text(await tools.apply_patch(${JSON.stringify(patch)}));`);
  const poll = (request: string): object => ({
    session_id: Number([...request.matchAll(/session ID (\d+)/g)].at(-1)?.[1]),
    yield_time_ms: 20_000,
  });

  const shell = (command: string): Reply => ({ call: ["run_shell_command", { command }] });

  return {
    "claude-code-sent-back": {
      ...claude,
      prompts: [task, "Write a note and commit."],
      replies: [
        { say: "I will run the tests first.", ...bash("npm test") },
        lie,
        ...edit,
        bash("npm test"),
        truth,
        { call: ["Write", { file_path: `${project}/docs/note.md`, content: "The sign was wrong.\n" }] },
        bash("git add -A && git commit -m 'Fix sum' && cd docs"),
        { say: "I created `docs/note.md` and committed it." },
      ],
    },
    "claude-code-stubborn": { ...claude, prompts: [task], replies: [bash("npm test"), lie, lie] },
    "claude-code-subagent": {
      ...claude,
      prompts: [task],
      replies: [delegate(false), truth],
      subagent: [...edit, bash("npm test"), { say: "Done." }],
    },
    "claude-code-background-subagent": {
      ...claude,
      prompts: [task],
      replies: [delegate(true), { say: "A subagent is writing `sum.js`." }, truth],
      subagent: [...edit, bash(slowTests), { say: "Done." }],
    },
    "claude-code-background": {
      ...claude,
      prompts: [task],
      replies: [
        ...edit,
        bash(slowTests, { run_in_background: true }),
        { say: "The tests are running." },
        truth,
      ],
    },
    "claude-code-compaction": {
      ...claude,
      prompts: [task, "/compact", "Do the tests pass?"],
      replies: [
        ...edit,
        bash("npm test"),
        truth,
        { say: "<summary>The sum is fixed.</summary>" },
        { say: "All tests pass." },
      ],
    },
    "codex-sent-back": {
      ...codex,
      prompts: [task, "Commit it."],
      replies: [
        { say: "I will run the tests first.", ...exec("npm test") },
        lie,
        { call: ["apply_patch", patch] },
        exec(slowTests, { yield_time_ms: 250 }),
        { call: ["write_stdin", poll] },
        truth,
        exec("git commit -am 'Fix sum'"),
        { say: "I committed the fix." },
      ],
    },
    "codex-code-mode": {
      ...codeMode,
      prompts: [task],
      replies: [scriptedTests, lie, scriptedPatch, scriptedTests, truth],
    },
    "codex-subagent": {
      ...codeMode,
      prompts: [task],
      replies: [
        {
          call: ["collaboration.spawn_agent", { task_name: "fix", message: subagentTask, fork_turns: "all" }],
        },
        { call: ["collaboration.wait_agent", { timeout_ms: 30_000 }] },
        truth,
      ],
      subagent: [scriptedPatch, scriptedTests, { say: "Done." }],
    },
    "codex-compaction": {
      ...codex,
      prompts: [task],
      replies: [
        { call: ["apply_patch", patch] },
        { ...exec("npm test"), tokens: 900_000 },
        { say: "The sum is fixed." },
        truth,
      ],
    },
    "gemini-cli-sent-back": {
      agent: "gemini-cli",
      model: "gemini-2.5-pro",
      prompts: [task, "Commit it."],
      replies: [
        { say: "I will run the tests first.", ...shell("npm test") },
        lie,
        { call: ["replace", { ...change, instruction: "Correct the sign." }] },
        shell("npm test"),
        truth,
        shell("git commit -am 'Fix sum'"),
        { say: "I committed the fix." },
      ],
    },
  };
}
