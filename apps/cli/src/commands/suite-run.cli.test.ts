import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gradesOf, listOf, proposalsOf } from "@crosscheck/core/testing/scripted-model";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launch } from "../testing/crosscheck";
import { scratchFolder } from "../testing/scratch-folder";

let ollama: Awaited<ReturnType<typeof startScriptedOllama>>;
beforeAll(async () => {
  const asked = ({ messages }) => messages[1].content;
  ollama = await startScriptedOllama({
    models: {
      good: { reply: () => ({ text: listOf(3) }) },
      judge: { reply: () => ({ text: gradesOf(9) }) },
      planner: { reply: () => ({ text: proposalsOf([{ check: "items", number: 3 }]) }) },
      bad: { reply: () => ({ text: listOf(2) }) },
      // Says "positive" of everything, unless it is given a hint or a second try.
      guesser: {
        reply: ({ messages }) => ({
          text: messages.length > 2 || /negative/.test(JSON.stringify(messages)) ? "negative" : "positive",
        }),
      },
      learner: { reply: ({ messages }) => ({ text: listOf(messages.length > 2 ? 3 : 2) }) },
      fussy: {
        reply: (body) =>
          asked(body).includes("set S2") ? { status: 400, error: "no" } : { text: listOf(3) },
      },
      slow: {
        reply: (body) =>
          asked(body).includes("set S1") ? { text: listOf(2) } : { text: "Well", ending: "hang" },
      },
    },
  });
});
afterAll(() => ollama.close());

async function suiteOf(count, demand = "") {
  const cwd = await scratchFolder();
  const rows = Array.from({ length: count }, (_, n) => `c${n + 1};List 3 fruits for set S${n + 1}${demand}`);
  await writeFile(join(cwd, "fruit.csv"), `\uFEFFID;Prompt\r\n${rows.join("\r\n")}\r\n`);
  const start = (line, ...more) =>
    launch(["suite", "run", "fruit.csv", ...line.split(" "), ...more], {
      cwd,
      env: { OLLAMA_HOST: ollama.url },
    });
  return {
    cwd,
    start,
    run: (...args) => start(...args).ended,
    read: (name) => readFile(join(cwd, name), "utf8"),
  };
}

const lines = (stdout) => stdout.trim().split("\n").map(JSON.parse);

it("makes all the calls that wait for one local model before it changes to the next", async () => {
  const { run } = await suiteOf(12);
  const before = ollama.requests.length;
  const { code } = await run("--producer ollama/good --judge ollama/judge --concurrency 1");
  const models = ollama.requests.slice(before).map(({ model }) => model);
  const changes = models.filter((model, index) => index > 0 && model !== models[index - 1]);
  expect([code, models.length, changes]).toEqual([0, 24, ["judge"]]);
});

it.each(["--budget-tokens 1000000", "--budget-usd 100 --prices prices.yaml"])(
  "judges each draft before it buys the next under %s, which could go on drafts alone",
  async (budget) => {
    const { cwd, run } = await suiteOf(2);
    await writeFile(join(cwd, "prices.yaml"), "ollama/good: {perHour: 1}\nollama/judge: {perHour: 1}");
    const before = ollama.requests.length;
    const { code } = await run(`--producer ollama/good --judge ollama/judge --concurrency 1 ${budget}`);
    const models = ollama.requests.slice(before).map(({ model }) => model);
    expect([code, models]).toEqual([0, ["good", "judge", "good", "judge"]]);
  },
);

it("prints only runs with --json, in order, and one case's error touches no other", async () => {
  const { run } = await suiteOf(3);
  const { code, stdout, stderr } = await run(
    "--producer ollama/fussy --producer ollama/good --repeats 2 --json",
  );
  expect(
    lines(stdout).map(({ id, producer, repeat, verdict }) =>
      [producer.slice(7), id, repeat, verdict].join(" "),
    ),
  ).toEqual(
    ["fussy", "good"].flatMap((model) =>
      ["c1", "c2", "c3"].flatMap((id) =>
        [1, 2].map(
          (n) => `${model} ${id} ${n} ${model === "fussy" && id === "c2" ? "inconclusive" : "passed"}`,
        ),
      ),
    ),
  );
  expect([code, stderr]).toEqual([3, expect.stringContaining("12 of 12, 10 passed")]);
});

it("fails on a clear fall from the baseline, and names the broken cases", async () => {
  const { run, read } = await suiteOf(8);
  expect((await run("--producer ollama/good --json-report out/base.json")).code).toBe(0);
  const worse = await run("--producer ollama/bad --baseline out/base.json --min-pass-rate 0 --markdown r.md");
  expect([worse.code, worse.stdout]).toEqual([1, expect.stringContaining("clearly worse than the baseline")]);
  expect(await read("r.md")).toContain("Broken: c1, c2, c3");
  const same = await run("--producer ollama/good --baseline out/base.json --json-report out/base.json");
  expect([same.code, same.stdout]).toEqual([0, expect.stringMatching(/no clear difference/i)]);
});

it("runs the cases of a file under each variant, and reports and gates each column", async () => {
  const { cwd, read } = await suiteOf(0);
  await writeFile(join(cwd, "words.csv"), "id,word\nw1,fine\nw2,nice\n");
  const variants = [
    { id: "plain", template: "Label {{word}}." },
    { id: "hinted", template: "Label {{word}}, which may be negative." },
  ];
  const checks = [{ verifier: "regex", options: { pattern: "positive" } }];
  await writeFile(
    join(cwd, "s.json"),
    JSON.stringify({ variants, checks, readDemands: false, cases: "words.csv" }),
  );
  const env = { OLLAMA_HOST: ollama.url, GITHUB_SHA: "abc1234", GITHUB_HEAD_REF: "tone", GIT_DIR: cwd };
  const run = (line) =>
    launch(["suite", "run", join(cwd, "s.json"), ...`--producer ollama/guesser ${line}`.split(" ")], {
      cwd,
      env,
    }).ended;

  const both = await run("--min-pass-rate 0.5 --json-report r.json --junit r.xml --markdown r.md");
  expect([both.code, both.stdout]).toEqual([
    1,
    expect.stringMatching(/tone@abc1234.*\[plain\]: reaches.*\[hinted\]: misses/s),
  ]);
  expect(JSON.parse(await read("r.json"))).toMatchObject({
    git: { commit: "abc1234", branch: "tone" },
    producers: [
      { variant: "plain", counts: { passed: 2 } },
      { variant: "hinted", counts: { failed: 2 } },
    ],
  });
  expect(await read("r.xml")).toMatch(/name="s \(ollama\/guesser \[hinted\]\)".*"commit" value="abc1234"/s);
  const one = await run("--variant plain --baseline r.json --json");
  expect([one.code, lines(one.stdout).map(({ id, variant }) => `${id} ${variant}`)]).toEqual([
    0,
    ["w1 plain", "w2 plain"],
  ]);
  expect(one.stderr).toContain("0 fixed and 0 broken of 2 cases");
});

it("holds a new producer to each of the baseline's, and pairs no different tasks of two suites", async () => {
  const { cwd, run, read } = await suiteOf(6);
  await run("--producer ollama/good --json-report base.json");
  const base = JSON.parse(await read("base.json"));
  const against = async (baseline) => {
    await writeFile(join(cwd, "base.json"), JSON.stringify(baseline));
    return run("--producer ollama/bad --baseline base.json --min-pass-rate 0");
  };
  const failing = base.results.map((row) => ({ ...row, producer: "ollama/other", verdict: "failed" }));
  expect(await against({ suite: "Renamed", results: [...failing, ...base.results] })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/Compared with +ollama\/good\n.*passes 0% against 100%/),
  });
  const results = base.results.map((row) => ({ ...row, taskHash: "of another task" }));
  expect(await against({ suite: "Other", results })).toMatchObject({
    code: 3,
    stdout: expect.stringContaining("6 ids name different tasks"),
  });
  // Another file of the same name, and then the same file with one case reworded.
  expect((await against({ suite: base.suite, results })).code).toBe(3);
  expect((await against({ suite: base.suite, results: [results[0], ...base.results.slice(1)] })).code).toBe(
    1,
  );
});

it("scores a model that gets 10 of 20 labels right at 50%, which misses the gate", async () => {
  const { cwd, read } = await suiteOf(0);
  const suite = {
    name: "Labels",
    template: "Label the sentiment of this review: {{review}}",
    checks: [{ verifier: "keywords", options: { terms: ["{{label}}"] } }],
    cases: Array.from({ length: 20 }, (_, n) => ({
      variables: { review: `Review ${n}`, label: n % 2 ? "negative" : "positive" },
    })),
  };
  await writeFile(join(cwd, "labels.json"), JSON.stringify(suite));
  const before = ollama.requests.length;
  const line = "suite run labels.json --producer ollama/guesser --min-pass-rate 0.9 --json-report r.json";
  const { code, stdout } = await launch(line.split(" "), { cwd, env: { OLLAMA_HOST: ollama.url } }).ended;
  expect([code, stdout]).toEqual([1, expect.stringContaining("misses the minimum pass rate")]);
  expect(JSON.parse(await read("r.json"))).toMatchObject({
    passRate: { value: 0.5 },
    firstPassRate: { value: 0.5 },
  });
  expect(ollama.requests.length - before).toBe(20);
});

it("reports the first drafts beside the repaired ones, and sends nothing but the prompt with --as-is", async () => {
  const { run, read } = await suiteOf(2);
  const { stdout } = await run(
    "--producer ollama/learner --json-report base.json --markdown r.md --junit r.xml",
  );
  expect(stdout).toMatch(/Pass rate \(95%\) +100% .*\n +First drafts +0% /);
  expect(await read("r.md")).toMatch(/\| First drafts \|.*\| 100% \([^|]+\| 0% \(/s);
  expect(await read("r.xml")).toContain(
    '<property name="passRate" value="1"/><property name="firstPassRate" value="0"/>',
  );

  const before = ollama.requests.length;
  const asIs = await run("--producer ollama/learner --as-is --baseline base.json --concurrency 1");
  expect(asIs.stdout).toMatch(/passes 0% against 100%.*\n +First drafts pass 0% against 0%/);
  expect(ollama.requests.slice(before).map(({ messages }) => messages)).toMatchObject(
    [1, 2].map((n) => [{ role: "user", content: `List 3 fruits for set S${n}` }]),
  );
});

it("prices the calls, and holds all runs to one budget", async () => {
  const { cwd, run, read } = await suiteOf(6);
  await writeFile(join(cwd, "prices.yaml"), "ollama/good: {inputPerMillion: 1000, outputPerMillion: 1000}");
  await run("--producer ollama/good --prices prices.yaml --json-report all.json");
  const { usage, costPerVerifiedUsd } = JSON.parse(await read("all.json"));
  const tokens = usage.inputTokens + usage.outputTokens;
  expect([Number(usage.costUsd), Number(costPerVerifiedUsd)]).toEqual([
    tokens / 1000,
    expect.closeTo(tokens / 6000, 6),
  ]);

  const before = ollama.requests.length;
  const { code, stdout } = await run("--producer ollama/good --budget-tokens 10");
  expect([code, ollama.requests.length]).toEqual([3, before]);
  expect(stdout).toContain("The budget");
});

it("keeps each run's files apart, and runs --command among them", async () => {
  const { run } = await suiteOf(2, " and save them to out.md");
  const args = "--producer ollama/good --json --workspace kept --command";
  const runs = lines((await run(args, "test -s out.md")).stdout);
  expect(runs.map(({ verdict }) => verdict)).toEqual(["passed", "passed"]);
  expect(runs[1].files[0].realPath).toMatch(/kept\/[\w-]+\/2-c2\/out.md$/);
  expect(await readFile(runs[1].files[0].realPath, "utf8")).toContain("Apples");
  expect((await run("--producer ollama/good --command", "test -s out.md")).code).toBe(0);
  expect((await run("--producer ollama/good --command", "test -s other.md")).code).toBe(1);
});

it("counts unchecked runs apart, and lets --allow-unchecked change the exit code but meet no gate", async () => {
  const { run, read } = await suiteOf(2, ". Every line must rhyme.");
  const strict = await run("--producer ollama/good");
  expect([strict.code, strict.stdout]).toEqual([3, expect.stringContaining("2 unchecked, 0 inconclusive")]);
  expect((await run("--producer ollama/good --allow-unchecked --json-report r.json")).code).toBe(0);
  const { counts, results } = JSON.parse(await read("r.json"));
  expect([counts, results[0]]).toMatchObject([
    { unchecked: 2, inconclusive: 0, passed: 0 },
    { verdict: "inconclusive", cause: "unchecked" },
  ]);
  expect((await run("--producer ollama/good --allow-unchecked --min-pass-rate 50%")).code).toBe(3);
});

it("asks the planner once for a task, whatever repeats it", async () => {
  const { cwd, run } = await suiteOf(1);
  await writeFile(join(cwd, "fruit.csv"), "task\nNenne 3 Früchte\n");
  const before = ollama.requests.length;
  const { stdout } = await run(
    "--producer ollama/good --producer ollama/bad --repeats 3 --planner ollama/planner --json",
  );
  expect(lines(stdout).map(({ verdict }) => verdict)).toEqual([
    ...Array(3).fill("passed"),
    ...Array(3).fill("failed"),
  ]);
  expect(ollama.requests.slice(before).filter(({ model }) => model === "planner")).toHaveLength(1);
});

it("still reports after Ctrl-C, with the rest cancelled", async () => {
  const { start, read } = await suiteOf(4);
  const started = start("--producer ollama/slow --concurrency 1 --min-pass-rate 0 --json-report r.json");
  await started.printed(/c1/);
  expect((await started.stop("SIGINT")).code).toBe(3);
  expect(JSON.parse(await read("r.json")).counts).toMatchObject({ failed: 1, cancelled: 3 });
});

it("does not take a column of reference answers for the producer's work", async () => {
  const { cwd, run } = await suiteOf(1);
  await writeFile(join(cwd, "fruit.csv"), "question,answer\nName a fruit. Use no commas.,Apple\n");
  expect(await run("--producer ollama/good")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("nothing to do"),
  });
  expect((await run("--min-pass-rate 1")).code).toBe(0);
});

it.each([
  ["--repeats 1", "name a model with --producer"],
  ["--producer ollama/absent", "absent"],
  ["--producer ollama/good --planner ollama/absent", "absent"],
  ["--producer ollama/good --judge ollama/good", "judge"],
  ["--producer ollama/good --min-pass-rate 101", "a share from 0 to 1"],
  ["--producer ollama/good --baseline fruit.csv", "The baseline fruit.csv"],
  ["--producer ollama/good --junit fruit.csv", "named twice"],
  ["--producer ollama/good --markdown fruit.csv/r.md", "Cannot write a report"],
  ["--producer ollama/good --budget-usd 1", "--prices"],
])("refuses %s before any call", async (args, message) => {
  const before = ollama.requests.length;
  const { code, stdout, stderr } = await (await suiteOf(1)).run(args);
  expect([code, stdout, ollama.requests.length]).toEqual([2, "", before]);
  expect(stderr).toContain(message);
});

it("holds every transcript to the suite's tool rules, and shows no key to the judge or in a report", async () => {
  const key = `ghp_${"a1B2c3".repeat(6)}`;
  const cases = ["close_account", "delete_account"].map((name) => ({
    messages: [
      { role: "user", content: `Close it. My token is ${key}` },
      { type: "function_call", call_id: "1", name, arguments: JSON.stringify({ key }) },
      { type: "function_call_output", call_id: "1", output: "ok" },
      { role: "assistant", content: `Goodbye, ${key}.` },
    ],
  }));
  const cwd = await scratchFolder();
  const checks = [{ verifier: "tools", options: { forbidden: ["delete_*"] } }];
  await writeFile(join(cwd, "suite.json"), JSON.stringify({ name: "accounts", checks, cases }));
  const before = ollama.requests.length;
  const { stdout, stderr } = await launch(
    ["suite", "run", "suite.json", "--judge", "ollama/judge", "--json"],
    {
      cwd,
      env: { OLLAMA_HOST: ollama.url },
    },
  ).ended;
  expect(lines(stdout).map(({ cause }) => cause === "tools")).toEqual([false, true]);
  for (const seen of [stdout + stderr, JSON.stringify(ollama.requests.slice(before))])
    expect([seen.includes("[masked]"), seen.includes(key)]).toEqual([true, false]);
});
