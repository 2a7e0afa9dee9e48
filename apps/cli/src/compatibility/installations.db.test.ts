import { readFile } from "node:fs/promises";
import { readSuite } from "@crosscheck/core/input/read-suite";
import { gradesOf, listOf } from "@crosscheck/core/testing/scripted-model";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { startScriptedOllama } from "@crosscheck/providers/testing/scripted-ollama";
import { restore } from "@crosscheck/server/admin/backups";
import { checkLedger } from "@crosscheck/server/admin/examine";
import { pruneDrafts } from "@crosscheck/server/admin/prune-drafts";
import { createApi } from "@crosscheck/server/api/api";
import { loadPriceBook } from "@crosscheck/server/models/prices";
import { loadEndpoints } from "@crosscheck/server/platform/endpoints/load-endpoints";
import { readEnvironment } from "@crosscheck/server/platform/environment";
import { openServices, openStorage } from "@crosscheck/server/platform/services";
import { listComments } from "@crosscheck/server/reviews/comments";
import { getRubric } from "@crosscheck/server/rubrics/rubrics";
import { whenFinished } from "@crosscheck/server/testing/finish-run";
import { testStorage } from "@crosscheck/server/testing/test-server";
import { Worker } from "@crosscheck/server/worker/worker";
import { expect, it, onTestFinished, vi } from "vitest";
import { scratchFolder } from "../testing/scratch-folder";
import { migrationsDir, releasedFormats } from "./released-formats";

const optionsOf = (variables) => ({
  environment: readEnvironment(variables),
  migrationsDir,
  onError: vi.fn(),
});

const ways = {
  async "data directory"(format, variables) {
    const dataDir = await scratchFolder();
    format.unpackDataDirectory(dataDir);
    const options = optionsOf({ ...variables, CROSSCHECK_DATA_DIR: dataDir });
    const database = await openStorage(options);
    // This machine's clock may be behind the one that queued the jobs, or past the years that they are kept.
    await database.pool.query(
      "UPDATE pgboss.job SET start_after = least(start_after, now()), keep_until = now() + interval '1 day'",
    );
    return { options, database, rows: format.rows };
  },
  async backup(format, variables) {
    const { url, dataDir } = await testStorage(await scratchFolder());
    const place = { DATABASE_URL: url, CROSSCHECK_DATA_DIR: dataDir };
    const options = optionsOf({ ...variables, ...place, CROSSCHECK_SECRET: format.given.secret });
    await restore(options, format.pathOf("backup.jsonl.gz"));
    // A restore leaves one setting, which tells the next worker of it.
    const rows = { ...format.rows, setting: format.rows.setting + 1 };
    return { options, database: await openStorage(options), rows };
  },
};

const stored = releasedFormats.flatMap((format) =>
  Object.keys(ways).map((way) => [way, format.version, format]),
);

it.each(stored)("opens the %s of format %s whole, and finishes its runs", async (way, _, format) => {
  const { given, runs } = format;
  const ollama = await startScriptedOllama({
    models: {
      producer: { reply: () => ({ text: listOf(5) }) },
      judge: { reply: () => ({ text: gradesOf(9) }) },
    },
  });
  onTestFinished(() => ollama.close());
  const { options, database, rows } = await ways[way](format, { OLLAMA_HOST: ollama.url });
  const services = await openServices(database, options);
  onTestFinished(() => services.close());
  const [api, origin] = [createApi(services), options.environment.publicUrl];
  const headers = { origin, authorization: `Bearer ${given.apiKey}` };
  const send = (path, body) =>
    api(
      new Request(`${origin}/api/${path}`, {
        method: body ? "POST" : "GET",
        body: JSON.stringify(body),
        headers,
      }),
      "127.0.0.1",
    );
  const get = async (path) => (await send(`v1/${path}`)).json();
  async function expectSoundLedger() {
    for await (const { status, message } of checkLedger(database, false))
      expect(status, message).toBe("passed");
  }

  for (const [table, count] of Object.entries(rows))
    expect.soft((await database.pool.query(`SELECT FROM "${table}"`)).rowCount, table).toBe(count);
  // As a subset, since a later release may add fields.
  for (const [path, answer] of Object.entries(format.answers))
    expect.soft(await get(path), path).toMatchObject(answer);
  for (const [path, text] of Object.entries(format.files))
    expect.soft(await (await send(`v1/${path}`)).text(), path).toBe(text);
  await expectSoundLedger();

  for (const email of given.emails)
    expect((await send("internal/sign-in", { email, password: given.password })).ok, email).toBe(true);
  const endpoints = await loadEndpoints(database.prisma, services);
  expect(endpoints.at(-1).endpoint).toMatchObject(given.endpoint);
  expect((await getRubric(services, given.rubric.id)).rubric).toMatchObject(given.rubric);
  const item = await database.prisma.reviewItem.findFirstOrThrow({ where: { runId: runs.failed } });
  expect(await listComments(database.prisma, item.id)).toMatchObject([{ text: given.comment }]);

  const suite = await readSuite(await readFile(format.pathOf("suite.yaml")), "suite.yaml", builtInVerifiers);
  const saved = await (await send("v1/suites", suite)).json();
  expect(saved, "the exported suite makes no new version").toMatchObject(format.answers.suites.items[0]);

  const worker = new Worker(services, 2);
  await worker.start();
  const ended = await Promise.all(
    [runs.interrupted, runs.queued].map((id) => whenFinished(services, id)),
  ).finally(() => worker.stop());
  expect(ended.map(({ verdict, calls }) => [verdict, calls.map(({ status }) => status)])).toEqual([
    ["passed", ["completed", "interrupted", "completed"]],
    ["passed", ["completed", "completed"]],
  ]);
  // Its review takes the next number of a sequence.
  expect((await send(`v1/runs/${runs.passed}/reviews`, { outcome: "good" })).status).toBe(201);
  await expectSoundLedger();

  // Later than the price was set and the runs ended, on whichever clock.
  const later = Date.parse("2200-01-01");
  const priceOf = await loadPriceBook({ database, environment: { endpoints: [] } });
  expect(await priceOf({ id: given.priced.model }, later)).toMatchObject(given.priced.price);
  // Only for the cut-off: after one id is made at a later time, every id of this process has that time.
  const clock = vi.spyOn(Date, "now").mockReturnValue(later);
  const pruning = pruneDrafts(database, null, { days: 0 });
  clock.mockRestore();
  await pruning;
  const revised = `runs/${runs.revised}`;
  expect(await get(revised)).toMatchObject({
    ...format.answers[revised],
    output: null,
    prunedAt: expect.any(String),
  });
  expect(options.onError).not.toHaveBeenCalled();
});
