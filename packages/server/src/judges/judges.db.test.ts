import { gradesOf, listOf } from "@crosscheck/core/testing/scripted-model";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { listCalls } from "../ledger/list-calls";
import { setPrice } from "../models/prices";
import { listRuns } from "../runs/list-runs";
import { setBlindPercent } from "../runs/review/sampling";
import { finishRun } from "../testing/finish-run";
import { eventually, type TestServer, type TestUser, testServer } from "../testing/test-server";
import { Worker } from "../worker/worker";
import { getAudit } from "./get-audit";
import { getJudgeFigures } from "./judge-figures";
import { getTrial } from "./rubric-trials";
import { auditJudges } from "./testing/audit-judges";

let ollama: Awaited<ReturnType<typeof startScriptedOllama>>;
let server: TestServer;
let admin: TestUser;
let worker: Worker;
let hangs = false;

const rubricOf = (id, question = "Is it kind?") => ({ id, criteria: [{ id: "tone", question }] });

beforeAll(async () => {
  const dull = (request) => request.messages.at(-1).content.includes("dull");
  ollama = await startScriptedOllama({
    models: {
      lenient: { reply: (request) => (hangs ? { ending: "hang" } : auditJudges.lenient.reply(request)) },
      down: { reply: () => ({ status: 400, error: "out of order" }) },
      liar: { reply: () => ({ text: gradesOf(9, {}, "Mangoes") }) },
      picky: { reply: (request) => ({ text: gradesOf(dull(request) ? 3 : 9) }) },
      tonal: {
        reply: () => ({ text: JSON.stringify({ tone: { quote: "Apples", reason: "Curt.", score: 6 } }) }),
      },
    },
  });
  server = await testServer(ollama.url);
  admin = await server.addUser("admin");
  await setBlindPercent(server.services, admin.actor, { percent: 0 });
  worker = new Worker(server.services, 8);
  await worker.start();
});
afterEach(() => expect(server.errors.splice(0)).toEqual([]));
afterAll(async () => {
  await worker.stop();
  await server.services.close();
  await ollama.close();
});

async function post(path, body) {
  const response = await server.send(
    admin,
    "POST",
    path.startsWith("/") ? path : `/api/internal/${path}`,
    body,
  );
  return { code: response.status, ...(response.status === 204 ? {} : await response.json()) };
}
const run = (input) =>
  finishRun(server.services, admin.actor, { task: "List 5 fruits.", output: listOf(5), ...input });
const ended = (get, { id }) =>
  eventually(() => get(server.services, id).then((test) => test.pending === 0 && test));
const flags = async () => (await (await server.send(admin, "GET", "/api/internal/judging")).json()).audits;

describe("audits", () => {
  it("has no drafts of the team's to start with", async () => {
    expect((await post("judge-audits", { judge: "ollama/lenient", source: "team" })).detail).toMatch(
      /No recent run/,
    );
    expect((await post("judge-audits", { judge: "ollama/nobody" })).detail).toContain("nobody");
  });

  it("fails and flags a lenient judge that no check helps, books the calls, and adds no work", async () => {
    const price = { inputPerMillion: "1", outputPerMillion: "2" };
    await setPrice(server.services, admin.actor, { model: "ollama/lenient", price });
    const audit = await ended(getAudit, await post("judge-audits", { judge: "ollama/lenient", drafts: 1 }));
    expect(audit.report.defects.map(({ lower, passed }) => [lower.count, passed.count])).toEqual(
      Array(8).fill([0, 1]),
    );
    expect(audit.usage).toMatchObject({ calls: 12, inputTokens: 8400, costUsd: "0.0132" });
    expect(JSON.stringify(ollama.requests)).not.toContain("Measured by code");
    expect(await flags()).toMatchObject([{ id: audit.id, judge: "ollama/lenient", result: "failed" }]);
    expect((await listRuns(server.services, {})).items).toEqual([]);
    expect(await server.services.database.prisma.reviewItem.count()).toBe(0);
  });

  it("keeps the flag when a later audit is cancelled, which can be resumed and has calls of its own", async () => {
    hangs = true;
    const { id } = await post("judge-audits", { judge: "ollama/lenient", drafts: 1 });
    await post(`judge-tests/${id}/cancel`);
    hangs = false;
    expect(await getAudit(server.services, id)).toMatchObject({
      pending: 0,
      report: { result: "inconclusive" },
    });
    expect(await flags()).toMatchObject([{ result: "failed" }]);

    expect((await post(`judge-tests/${id}/resume`)).code).toBe(204);
    const { usage } = await ended(getAudit, { id });
    expect(await flags()).toMatchObject([{ id, result: "failed" }]);
    expect((await post(`judge-tests/${id}/resume`)).code).toBe(409);
    const own = await listCalls(server.services, { test: id });
    expect([own.items.length, own.usage.calls, own.usage.inputTokens]).toEqual([
      usage.calls,
      usage.calls,
      8400,
    ]);
  });

  it("damages the team's own good work, and compares even scores that lack evidence", async () => {
    await run({ task: "List 5 fruits and save them to a.md", output: "Done.", files: { "a.md": listOf(5) } });
    await run({ task: "List 6 fruits." });
    const { about, report } = await ended(
      getAudit,
      await post("judge-audits", { judge: "ollama/liar", source: "team" }),
    );
    expect(about.titles).toEqual(["List 5 fruits and save them to a.md"]);
    expect(report.defects[0]).toMatchObject({
      id: "item-removed",
      lower: { count: 0, of: 1 },
      passed: { count: 0 },
    });
    expect(report.replies.unsupported).toBe(report.replies.total);
  });
});

describe("rubrics", () => {
  const scoredWith = async (rubric) =>
    (await run({ judge: "ollama/tonal", rubric })).judgement.rubric.version;

  it("numbers versions, and lets one of several simultaneous edits through", async () => {
    expect(await post("rubrics", { rubric: rubricOf("support") })).toMatchObject({ version: 1 });
    expect(await post("rubrics", { rubric: rubricOf("support"), replaces: 1 })).toMatchObject({ version: 1 });
    const edits = ["Warm \0?", "Brief?", "Clear?", "Calm?"].map((question) =>
      post("rubrics", { rubric: rubricOf("support", question), replaces: 1 }),
    );
    expect((await Promise.all(edits)).map(({ code }) => code).sort()).toEqual([200, 409, 409, 409]);
    expect([await scoredWith("support"), await scoredWith("support@1")]).toEqual([2, 1]);
  });

  it("gives a rubric that comes whole the version of its content, without changing what its id means", async () => {
    const other = rubricOf("support", "Is it Welsh?");
    expect([
      await scoredWith(rubricOf("support")),
      await scoredWith(other),
      await scoredWith(other),
      await scoredWith("support"),
    ]).toEqual([1, 3, 3, 2]);
  });

  it.each([
    ["rubrics", { rubric: rubricOf("support") }, "already"],
    ["rubrics", { rubric: rubricOf("general") }, "shipped"],
    [
      "/api/v1/runs",
      { task: "Hi", output: "Hi", judge: "ollama/tonal", rubric: "support@9" },
      'no rubric "support@9"',
    ],
    [
      "/api/v1/runs",
      { task: "Hi", output: "Hi", judge: "ollama/tonal", panel: ["ollama/tonal:latest"] },
      "twice",
    ],
  ])("refuses at %s, case %#", async (path, body, words) => {
    expect((await post(path, body)).detail).toContain(words);
  });

  it("exports a file that it loads again", async () => {
    const text = await (
      await server.send(admin, "GET", "/api/internal/rubrics/support/file?version=1")
    ).text();
    expect(await post("rubric-file", { name: "a.yaml", text })).toMatchObject(rubricOf("support"));
  });

  it("tries one on past runs without saving it or changing them", async () => {
    const past = await run({ task: "List 5 tree fruits.", judge: "ollama/lenient" });
    const trial = await ended(
      getTrial,
      await post("rubric-trials", { rubric: rubricOf("draft"), judge: "ollama/tonal", runs: 1 }),
    );
    expect(trial).toMatchObject({
      rows: [{ before: { id: past.id, score: 9 }, verdict: "failed", score: 6 }],
      usage: { calls: 1 },
      figures: { judged: 1, changed: 1 },
    });
    expect((await listRuns(server.services, {})).items[0]).toMatchObject({ id: past.id, verdict: "passed" });
    expect(await server.services.database.prisma.rubric.count({ where: { id: "draft" } })).toBe(0);
  });

  it("counts no verdict as changed by a judge that is down", async () => {
    const request = { rubric: rubricOf("draft"), judge: "ollama/down", runs: 1 };
    expect(await ended(getTrial, await post("rubric-trials", request))).toMatchObject({
      rows: [{ before: { verdict: "passed" }, verdict: "inconclusive" }],
      figures: { judged: 0, changed: 0 },
    });
  });
});

it("sends a split panel to review, under one key", async () => {
  const { id } = await run({
    output: listOf(5, "are dull"),
    judge: "ollama/picky",
    panel: ["ollama/lenient"],
  });
  const { prisma } = server.services.database;
  expect(await prisma.reviewItem.findMany({ where: { runId: id } })).toMatchObject([
    { cause: "panel-split" },
  ]);
  expect(await prisma.score.findMany({ where: { runId: id } })).toMatchObject([
    { judge: "ollama/lenient + ollama/picky", composite: 6 },
  ]);
});

it("calibrates on drawn passes and reviewed failures, not on chosen passes or the verifiers' failures", async () => {
  const reviewed = async (output, outcome) => {
    const { id } = await run({ output, judge: "ollama/picky" });
    expect((await post(`/api/v1/runs/${id}/reviews`, { outcome, note: "Read it." })).code).toBeLessThan(300);
  };
  await Promise.all([
    reviewed(listOf(5), "bad"),
    reviewed(listOf(4), "bad"),
    reviewed(listOf(5, "are dull"), "good"),
  ]);
  await setBlindPercent(server.services, admin.actor, { percent: 100 });
  await reviewed(listOf(5), "good");
  const { calibrations, scores } = await getJudgeFigures(server.services, 1);
  expect(calibrations.find(({ judge }) => judge === "ollama/picky")).toMatchObject({
    passed: { total: 2, good: 1, bad: 0 },
    failed: { total: 1, good: 1, bad: 0 },
    tooFew: expect.stringContaining("Too few"),
  });
  const tonal = scores.filter(({ judge }) => judge === "ollama/tonal");
  expect(tonal.map(({ rubric, version, histogram }) => `${rubric}@${version} ${histogram[6]}`)).toEqual([
    "support@3 2",
    "support@2 2",
    "support@1 2",
  ]);
});
