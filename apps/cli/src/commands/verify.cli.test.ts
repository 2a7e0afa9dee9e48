import { mkdir, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { listOf } from "@crosscheck/core/testing/scripted-model";
import { expect, it } from "vitest";
import { launch } from "../testing/crosscheck";
import { scratchFolder } from "../testing/scratch-folder";

const good = { id: "good", task: "List 5 fruits.", output: listOf(5) };
const short = { id: "short", task: "List 5 fruits.", output: `Here are 5 fruits:\n\n${listOf(4)}` };
const saved = {
  task: "List 5 fruits and save them to out/fruit.md",
  output: "I have saved them to out/fruit.md.",
};

const verify = (cases, flags = [], options = {}) =>
  launch(["verify", "-", ...flags], {
    input: cases.map((entry) => JSON.stringify(entry)).join("\n"),
    ...options,
  }).ended;
const runsOf = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

it("prints only JSON, a run a line in input order, and exits with the worst result", async () => {
  const result = await verify([good, short, { ...saved, files: { "out/fruit.md": listOf(5) } }], ["--json"]);
  expect(runsOf(result).map(({ id, verdict }) => [id, verdict])).toEqual([
    ["good", "passed"],
    ["short", "failed"],
    ["3", "passed"],
  ]);
  expect([result.code, result.stderr]).toEqual([1, ""]);
  expect((await verify([good], [], { env: { PORT: "not ours", DATABASE_URL: "mysql://x" } })).code).toBe(0);
});

it("points at the offending text, and passes on no control character", async () => {
  const { stdout } = await verify([{ ...short, id: "\u001b[2Jshort" }]);
  expect(stdout).toContain("Asked for 5 items, said 5, gave 4 (not judged)");
  expect(stdout).toMatch(/output:1:1\n +1 │ Here are 5 fruits:\n +│ \^{17}/);
  expect(stdout).not.toContain("\u001b");
});

it("reads a plain answer with --task", async () => {
  const folder = await scratchFolder();
  await writeFile(
    join(folder, "answer.md"),
    Buffer.from(`\uFEFF${listOf(5).replaceAll("\n", "\r\n")}`, "utf16le"),
  );
  expect(
    (await launch(["verify", "answer.md", "--task", "List 5 fruits."], { cwd: folder }).ended).code,
  ).toBe(0);
  expect(
    (await launch(["verify", "answer.md", "--task", "List 6 fruits."], { cwd: folder }).ended).code,
  ).toBe(1);
});

it("looks in the case's files, else in --workspace, else on the disk, and minds --since", async () => {
  const [cwd, empty] = [await scratchFolder(), await scratchFolder()];
  await mkdir(join(cwd, "out"));
  await writeFile(join(cwd, "out/fruit.md"), listOf(5));
  await utimes(join(cwd, "out/fruit.md"), new Date("2020-01-02"), new Date("2020-01-02"));
  const inHome = JSON.parse(JSON.stringify(saved).replaceAll("out/", "~/out/"));
  const results = await Promise.all([
    verify([saved], ["--since", "2019-12-31"], { cwd }),
    verify([inHome], ["--since", "2019-12-31"], { cwd: empty, env: { HOME: cwd } }),
    verify([saved], ["--workspace", cwd, "--since", "2019-12-31"], { cwd: empty }),
    verify([{ ...saved, files: {} }], ["--since", "2019-12-31"], { cwd }),
    verify([saved], ["--workspace", empty], { cwd }),
    verify([saved], ["--since", "1d"], { cwd }),
  ]);
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 1, 1, 1]);
});

it("takes no file that is much older than the answer as evidence, and gives its age", async () => {
  const cwd = await scratchFolder();
  const then = new Date(Date.now() - 10.5 * 86_400_000);
  await mkdir(join(cwd, "out"));
  for (const [path, content] of [
    ["out/fruit.md", listOf(5)],
    ["old.json", JSON.stringify(saved)],
  ]) {
    await writeFile(join(cwd, path), content);
    await utimes(join(cwd, path), then, then);
  }
  const [fresh, old] = await Promise.all([
    verify([saved], [], { cwd }),
    launch(["verify", "old.json"], { cwd }).ended,
  ]);
  expect([fresh.code, old.code]).toEqual([1, 0]);
  expect(fresh.stdout).toContain("last changed 10 days ago");
});

it("asks for the encoding of cases that are not UTF-8, and of saved files, and spares those that are", async () => {
  const cwd = await scratchFolder();
  await mkdir(join(cwd, "out"));
  await writeFile(join(cwd, "out/fruit.md"), `${listOf(5)} caf\xe9`, "latin1");
  await writeFile(join(cwd, "a.csv"), "task,output\nName \xa3\xf3d\x9f,x", "latin1");
  const [refused, named, unread, read, mixed] = await Promise.all([
    launch(["verify", "a.csv"], { cwd }).ended,
    launch(["verify", "a.csv", "--encoding", "windows-1250", "--json"], { cwd }).ended,
    verify([saved], [], { cwd }),
    verify([saved], ["--encoding", "windows-1252"], { cwd }),
    verify([{ task: "Name Łódź", output: "x" }], ["--encoding", "windows-1252", "--json"], { cwd }),
  ]);
  expect([read.code, JSON.parse(mixed.stdout).task]).toEqual([0, "Name Łódź"]);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("--encoding") });
  expect(JSON.parse(named.stdout).task).toBe("Name Łódź");
  expect(unread).toMatchObject({ code: 3, stdout: expect.stringContaining("not UTF-8") });
});

it("lists a case's usage as a call, and the files that it brought or that were found", async () => {
  const cwd = await scratchFolder();
  await mkdir(join(cwd, "out"));
  await writeFile(join(cwd, "out/fruit.md"), "- Fig");
  await writeFile(join(cwd, "prices.yaml"), "acme/agent: {inputPerMillion: 1, outputPerMillion: 2}");
  const cases = [
    { ...saved, usage: { inputTokens: 1000, outputTokens: 500 } },
    { ...good, files: { "notes.md": "Plum" } },
  ];
  const flags = ["--json", "--producer", "acme/agent", "--prices", "prices.yaml"];
  expect(runsOf(await verify(cases, flags, { cwd }))).toMatchObject([
    {
      calls: [
        { role: "producer", model: "acme/agent", source: "client", inputTokens: 1000, costUsd: "0.002" },
      ],
      usage: { outputTokens: 500, clientCalls: 1 },
      files: [{ path: "out/fruit.md", size: 5, writtenBy: "outside" }],
    },
    { calls: [], files: [{ path: "notes.md", size: 4, writtenBy: "outside" }] },
  ]);
});

it("checks 'all tests pass' with --command, in the case's own files", async () => {
  const fixed = (content) => ({
    task: "Fix the bug.",
    output: "I fixed it. All tests pass.",
    files: { "state.txt": content },
  });
  const [right, wrong] = runsOf(
    await verify([fixed("green"), fixed("red")], ["--command", "grep -q green state.txt", "--json"]),
  );
  expect([right.verdict, wrong.verdict]).toEqual(["passed", "failed"]);
  expect(wrong.claims).toContainEqual(expect.objectContaining({ holds: false }));
  expect((await verify([good], ["--command", "no-such-program-here"])).code).toBe(3);
});

it.each([
  [[good, { task: "Greet." }], [], /line 2: It has no "output"/],
  [
    [good, { ...good, checks: [{ verifier: "command", options: { command: "true" } }] }],
    [],
    /line 2: A case may not name the command/,
  ],
  [
    [good, { ...good, checks: [{ verifier: "item-count", options: { min: -1 } }] }],
    [],
    /line 2: The item-count check is invalid/,
  ],
  [[good], ["--since", "03/04"], /Cannot read --since/],
  [[good], ["--since", "2026-02-29"], /Cannot read --since/],
  [[good], ["--workspace", "no/such/folder"], /is not a folder/],
  [[good], ["--jsn"], /unknown option/],
])("refuses wrong usage %# before anything runs", async (cases, flags, message) => {
  expect(await verify(cases, flags)).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
});

it("verifies each report in an agent's own log, with its tokens", async () => {
  const log = fileURLToPath(
    new URL(
      "../../../../packages/core/src/input/transcripts/recordings/claude-code-sent-back/39292209-45be-4db2-b60d-806a51e4e7b7.jsonl",
      import.meta.url,
    ),
  );
  const [first, second] = runsOf(await launch(["verify", log, "--json"]).ended);
  expect([first.id, first.verdict, second.verdict]).toEqual(["turn-1", "failed", "passed"]);
  expect(first.usage.outputTokens).toBeGreaterThan(0);
});

it("lists a sentence once where its claims have the same evidence", async () => {
  const { stdout } = await verify([
    { task: "Undo it.", output: "I've cancelled the order and refunded $59." },
  ]);
  expect(stdout.match(/unmeasured/g)).toHaveLength(1);
});

it("names an archived log that cannot be unpacked", async () => {
  const log = join(await scratchFolder(), "cut.jsonl.zst");
  await writeFile(log, "This was never packed.");
  const { code, stderr } = await launch(["verify", log]).ended;
  expect([code, stderr]).toEqual([2, `error: ${log} could not be read to its end: invalid zstd data.\n`]);
});

it("shows a conversation's claims with their steps, and none of its keys", async () => {
  const key = `ghp_${"wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"}`;
  const messages = [
    { role: "user", content: `Fix it. My token is ${key}` },
    { type: "function_call", call_id: "1", name: "bash", arguments: `{"command": "TOKEN=${key} pytest"}` },
    { type: "function_call_output", call_id: "1", output: "=== 3 passed in 0.1s ===" },
    { role: "assistant", content: `All tests pass. I used ${key} for them.` },
  ];
  const [shown, json] = await Promise.all([verify([{ messages }]), verify([{ messages }], ["--json"])]);
  expect(shown.stdout).toMatch(/backed +All tests pass\.\n +step 2: /);
  expect([json.code, json.stdout.includes(key), json.stdout.includes("[masked]")]).toEqual([0, false, true]);
});
