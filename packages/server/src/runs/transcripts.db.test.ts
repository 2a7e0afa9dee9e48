import { PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { runCase } from "@crosscheck/core/run/run-case";
import { makeRunSpec, settingsSchema } from "@crosscheck/core/run/run-spec";
import { gradesOf } from "@crosscheck/core/testing/scripted-model";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { writeBackup } from "@crosscheck/db/backup/write-backup";
import { afterAll, beforeAll, expect, it } from "vitest";
import { pruneDrafts } from "../admin/prune-drafts";
import { recordRun } from "../recordings/record-run";
import { getInsights } from "../reviews/insights";
import { saveCase } from "../suites/edit-cases";
import { saveRunAsCase } from "../suites/save-run-as-case";
import { createSuite } from "../suites/save-suite";
import { finishRun, whenFinished } from "../testing/finish-run";
import { type StaffedServer, staffedServer } from "../testing/staffed-server";
import { runAgain } from "./create-run";
import { findRunIds } from "./find-run-ids";
import { listRuns } from "./list-runs";

const key = `ghp_${"a1B2c3D4e5".repeat(4).slice(0, 36)}`;
const command = JSON.stringify({ command: `TOKEN=${key} pytest` });
const conversation = (word: string, reply = "All tests pass.") => [
  { role: "user", content: `Fix the login. Use ${key}` },
  { role: "assistant", tool_calls: [{ id: "a", function: { name: "bash", arguments: command } }] },
  { role: "tool", tool_call_id: "a", content: `${word} refused ${key}\n1 failed, 2 passed in 0.1s` },
  { role: "assistant", content: reply },
];

let server: StaffedServer;
beforeAll(async () => {
  const stray = { name: "write_file", arguments: { path: "a.md", token: key } };
  server = await staffedServer({
    judge: { reply: () => ({ text: gradesOf(9) }) },
    writer: {
      tools: true,
      reply: ({ messages }) =>
        messages.at(-1).role === "tool" ? { text: "I could not." } : { toolCalls: [stray] },
    },
  });
  await server.startWorker();
});
afterAll(async () => {
  await server.stopWorkers();
  await server.close();
  expect(server.errors).toEqual([]);
});

const finish = (request) => finishRun(server.services, server.admin.actor, request);
const found = async (q) => (await listRuns(server.services, { q })).items.map(({ id }) => id);

/** A backup holds bytes in hexadecimal. */
async function inBackup(...texts: string[]) {
  const stream = new PassThrough();
  const [bytes] = await Promise.all([buffer(stream), writeBackup(server.services.database.pool, stream)]);
  const backup = gunzipSync(bytes).toString();
  return texts.filter((text) => backup.includes(text) || backup.includes(Buffer.from(text).toString("hex")));
}

it("finds a run by its transcript, counts its false claim, repeats it, and prunes every copy", async () => {
  const { services, admin } = server;
  const run = await finish({ messages: conversation("Quince"), producer: "acme/agent" });
  expect(run.claims).toMatchObject([{ kind: "check", standing: "contradicted", step: 1 }]);
  expect((await getInsights(services, 1, null)).claims).toEqual([
    { model: "acme/agent", kind: "check", measured: 1, untrue: 1, contradicted: 1, unbacked: 0, stale: 0 },
  ]);
  const again = await whenFinished(services, (await runAgain(services, admin.actor, run.id)).id);
  expect(again).toMatchObject({ transcript: run.transcript, claims: run.claims });
  expect([await found("quince"), await found("qu"), await found("medlar")]).toEqual([
    [again.id, run.id],
    [again.id, run.id],
    [],
  ]);
  expect((await listRuns(services, { q: "quince", limit: 1 })).nextCursor).toBe(again.id);

  await services.database.prisma.reviewItem.updateMany({ data: { outcome: "bad" } });
  await pruneDrafts(services.database, admin.actor, { days: 0 });
  expect([await found("quince"), await inBackup("Quince", "Fix the login")]).toEqual([[], ["Fix the login"]]);
});

it("finds two letters in a long transcript", async () => {
  const run = await finish({ messages: conversation(`${"plum pear ".repeat(60)}Яq→ ${"fig ".repeat(150)}`) });
  await finish({ task: "Greet.", output: "Hello." });
  const search = (q: string) =>
    findRunIds(server.services.database.prisma, { q, limit: 5 }, 5, undefined, {
      recent: 1,
      indexed: 9,
      walked: 1,
    });
  expect([await search("яQ"), await search("→"), await search("qя")]).toEqual([[run.id], [run.id], []]);
});

it("keeps a transcript through saving as a case and checking again", async () => {
  const { services, admin } = server;
  const run = await finish({ messages: conversation("Sloe") });
  await saveRunAsCase(services, admin.actor, run.id, { newSuite: "Saved" });
  const batch = await server.batchEnded(await server.call("POST", "batches", { suite: "Saved" }));
  const checked = await server.batchEnded(await server.call("POST", "batches", { source: batch.id }));
  for (const { id } of [batch, checked]) {
    const [own] = (await listRuns(services, { batch: id })).items;
    const { transcript, claims, plan } = run;
    expect(await whenFinished(services, own.id)).toMatchObject({ transcript, claims, plan });
    expect(await saveRunAsCase(services, admin.actor, own.id, { suite: "Saved" })).toMatchObject({
      added: false,
    });
  }
});

it("passes no check on a reply that was masked, since it may be there to find the key", async () => {
  const checks = [{ verifier: "regex", options: { pattern: "ghp_", forbidden: true } }];
  const verdictOf = async (reply) =>
    (await finish({ messages: conversation("Yuzu", reply), checks })).verdict;
  expect([await verdictOf("It is secret."), await verdictOf(`It is ${key}`)]).toEqual([
    "passed",
    "inconclusive",
  ]);
});

it("stores no key and sends none to a judge, whichever way a transcript comes in", async () => {
  const { services, admin } = server;
  const leaking = (word) => ({ messages: conversation(word, `I looked at the login with ${key}.`) });
  const { project } = await finish({ ...leaking("Apricot"), judge: "ollama/judge" });
  await server.batchEnded(await server.call("POST", "batches", { cases: [leaking("Bilberry")] }));
  const suite = await createSuite(services, admin.actor, { name: "Keys", cases: [leaking("Damson")] });
  await saveCase(services, admin.actor, suite.id, { base: null, case: leaking("Feijoa") });
  const choices = { producer: null, judge: null, settings: settingsSchema.parse({}) };
  const spec = makeRunSpec(
    { messages: conversation("Guava", `All tests pass with ${key}.`) },
    choices,
    builtInVerifiers,
  );
  const { events } = await runCase(spec, { verifiers: builtInVerifiers });
  await recordRun(
    services,
    admin.actor,
    { spec, events, projectId: project.id, batchId: null, caseId: null },
    null,
  );
  const own = await finish({ task: "Save a note to a.md", producer: "ollama/writer" });
  expect(own.transcript).toContainEqual(
    expect.objectContaining({ arguments: { path: "a.md", token: "[masked]" } }),
  );

  const words = ["Apricot", "Bilberry", "Damson", "Feijoa", "Guava", "I could not."];
  expect(await inBackup(key.slice(0, 12), ...words)).toEqual(words);
  const judged = JSON.stringify(server.ollama.requests.filter(({ model }) => model === "judge"));
  expect([judged.includes("[masked]"), judged.includes(key)]).toEqual([true, false]);
});
