import { listOf } from "@crosscheck/core/testing/scripted-model";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { auditJudges } from "@crosscheck/server/judges/testing/audit-judges";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launch } from "../testing/crosscheck";

let ollama: Awaited<ReturnType<typeof startScriptedOllama>>;
beforeAll(async () => {
  const broken = { reply: () => ({ status: 400, error: "no such luck" }) };
  ollama = await startScriptedOllama({ models: { ...auditJudges, broken } });
});
afterAll(() => ollama.close());

const audit = (judge, args = [], input = "") =>
  launch(["judge", "audit", "--judge", `ollama/${judge}`, ...args], {
    env: { OLLAMA_HOST: ollama.url },
    input,
  }).ended;

it("passes a judge that notices, with only JSON on standard output", async () => {
  const { code, stdout } = await audit("sharp", ["--json"]);
  expect([code, JSON.parse(stdout)]).toMatchObject([
    0,
    { result: "passed", usage: { calls: 82, inputTokens: 57_400 } },
  ]);
});

it("fails a lenient judge on the user's own drafts", async () => {
  const { code, stdout } = await audit(
    "lenient",
    ["--from", "-"],
    JSON.stringify({ task: "List 5 fruits.", output: listOf(5) }),
  );
  expect(stdout).toMatch(/An item removed +0 of 1 \(0–79%\) +1 of 1 \(21–100%\)/);
  expect([code, stdout]).toEqual([1, expect.stringContaining("It passed a near-empty answer.")]);
});

it("gives up on a provider that keeps failing, and blames no judge", async () => {
  const { code, stdout, stderr } = await audit("broken", ["--json"]);
  expect([code, JSON.parse(stdout).usage.calls, stderr]).toEqual([
    3,
    3,
    expect.stringContaining("no such luck"),
  ]);
});

it.each([
  [["--from", "-"], '{"task": "Hi"}', 'Give it an "output"'],
  [["--rubric", "-"], "id: a", "criteria"],
  [["--rubric", "reserch"], "", "or one of general, enumerated"],
])("refuses %j before any call", async (args, input, words) => {
  expect(await audit("sharp", args, input)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(words),
  });
});
