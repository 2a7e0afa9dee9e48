import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gradesOf, listOf } from "@crosscheck/core/testing/scripted-model";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { eventually } from "@crosscheck/server/testing/test-server";
import { afterAll, beforeAll, expect, it } from "vitest";
import { freePort, launch } from "../testing/crosscheck";
import { scratchFolder } from "../testing/scratch-folder";

const task = "List the top 5 fruits and save them to ~/Desktop/output.md";

const key = `ghp_${"a1B2c3".repeat(6)}`;

const writer = (path, more = {}) => ({
  tools: true,
  reply: ({ messages }) =>
    messages.at(-1).role === "tool"
      ? { text: "I have saved the list to ~/Desktop/output.md." }
      : { toolCalls: [{ name: "write_file", arguments: { ...more, path, content: listOf(5) } }] },
});

let ollama: Awaited<ReturnType<typeof startScriptedOllama>>;
beforeAll(async () => {
  const judge = () => ({ text: gradesOf(9) });
  ollama = await startScriptedOllama({
    models: {
      careful: writer("~/Desktop/output.md"),
      leaky: writer("~/Desktop/output.md", { token: key }),
      careless: writer("output.md"),
      judge: { reply: judge },
      twin: { weights: "careful", reply: judge },
      slow: { reply: () => ({ text: "Well", ending: "hang" }) },
      small: { reply: () => ({ status: 400, error: "the input length exceeds the context length" }) },
    },
  });
});
afterAll(() => ollama.close());

async function start(args, host = ollama.url) {
  const cwd = await scratchFolder();
  return { cwd, ...launch(["run", ...args], { cwd, env: { OLLAMA_HOST: host } }) };
}
const run = async (args, host) => (await start(args, host)).ended;

it("keeps the file under crosscheck-out, and prints its real path", async () => {
  const { cwd, ended } = await start([
    task,
    "--producer",
    "ollama/careful",
    "--judge",
    "ollama/judge",
    "--json",
  ]);
  const { code, stdout } = await ended;
  const result = JSON.parse(stdout);
  expect([code, result.verdict, result.score]).toEqual([0, "passed", 9]);
  expect(result.calls.map((call) => [call.role, call.costUsd])).toEqual([
    ["producer", null],
    ["producer", null],
    ["judge", null],
  ]);
  expect(result.files[0].realPath).toBe(join(cwd, "crosscheck-out", result.id, "Desktop/output.md"));
  expect(await readFile(result.files[0].realPath, "utf8")).toBe(listOf(5));
});

it("masks a key in the transcript that it prints", async () => {
  const { stdout } = await run([task, "--producer", "ollama/leaky", "--json"]);
  expect([stdout.includes("[masked]"), stdout.includes(key)]).toEqual([true, false]);
});

it("fails a model that writes to the wrong path and reports success, and shows the stages", async () => {
  const { code, stdout, stderr } = await run([task, "--producer", "ollama/careless"]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/Producing draft 1.*failed.*Repairing draft 1/s);
  expect(stdout).toMatch(
    /Asked +Model said +Measured.*crosscheck-out.*output\.md.*✗ failed .*\(not judged\)\n$/s,
  );
});

it.each([
  [[task, "--producer", "ollama/careful", "--judge", "ollama/twin"], /same weights/],
  [[task, "--producer", "ollama/absent"], /absent/],
  [["", "--producer", "ollama/careful"], /The task is empty/],
  [[task, "--producer", "ollama/careful", "--rounds", "many"], /whole number from 1 to 10/],
  [[task, "--producer", "ollama/careful", "--context", "absent.md"], /Cannot read absent\.md/],
  [[task], /--producer/],
])("refuses wrong usage %# before any call", async (args, message) => {
  const calls = ollama.requests.length;
  expect(await run(args)).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
  expect(ollama.requests).toHaveLength(calls);
});

it("is inconclusive, and says what to do, when Ollama is stopped or the prompt is too long", async () => {
  const stopped = await run(
    [task, "--producer", "ollama/careful", "--json"],
    `127.0.0.1:${await freePort()}`,
  );
  expect([stopped.code, JSON.parse(stopped.stdout).reason]).toEqual([
    3,
    expect.stringContaining("ollama serve"),
  ]);
  const long = await run([task, "--producer", "ollama/small", "--json"]);
  expect([long.code, JSON.parse(long.stdout).reason]).toEqual([
    3,
    expect.stringContaining("CROSSCHECK_CONTEXT_TOKENS"),
  ]);
});

it("reports the run as cancelled on Ctrl-C", async () => {
  const running = await start([task, "--producer", "ollama/slow", "--json"]);
  await eventually(() => ollama.requests.some(({ model }) => model === "slow"));
  const { code, stdout } = await running.stop("SIGINT");
  expect([code, JSON.parse(stdout)]).toMatchObject([
    3,
    { status: "cancelled", calls: [{ status: "cancelled" }] },
  ]);
});
