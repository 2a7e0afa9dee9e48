import { gradesOf, quoteIn } from "@crosscheck/core/testing/scripted-model";
import { afterAll, beforeAll, expect, it } from "vitest";
import { listRuns } from "../runs/list-runs";
import { finishRun, whenFinished } from "../testing/finish-run";
import { type StaffedServer, staffedServer } from "../testing/staffed-server";

const wrong = "The capital of Australia is Sydney.";
const note = "Sydney is not the capital.";
const producerSaw: string[] = [];

/** Says no to a question about Sydney or with a reference, and is otherwise content. */
function judge(request) {
  const [quote, asked] = [quoteIn(request), request.messages.at(-1).content];
  const questions = [...asked.matchAll(/^(question \d+): (.*)/gm)];
  if (questions.length === 0) return { text: gradesOf(9, {}, quote) };
  const answers = questions.map(([, key, text]) => [
    key,
    { quote, reason: "It is Canberra.", answer: /Sydney|reference/.test(text) ? "no" : "yes" },
  ]);
  return { text: JSON.stringify(Object.fromEntries(answers)) };
}

let server: StaffedServer;
beforeAll(async () => {
  const writer = ({ messages }) => {
    producerSaw.push(JSON.stringify(messages));
    return { text: wrong };
  };
  server = await staffedServer({ judge: { reply: judge }, writer: { reply: writer } });
  await server.startWorker();
});
afterAll(async () => {
  await server.stopWorkers();
  await server.close();
  expect(server.errors).toEqual([]);
});

const task = "What is the capital of Australia?";
async function rejected(request = {}, review = {}) {
  const run = await finishRun(server.services, server.admin.actor, {
    task,
    output: wrong,
    judge: "ollama/judge",
    ...request,
  });
  await server.call("POST", `runs/${run.id}/reviews`, { outcome: "bad", note, ...review });
  return whenFinished(server.services, run.id);
}
let suites = 0;
async function save(run, request = {}) {
  const saved = await server.call(
    "POST",
    `runs/${run.id}/case`,
    "suite" in request ? request : { newSuite: `Suite ${++suites}`, ...request },
  );
  return { ...saved, tried: saved.trial?.runId && (await whenFinished(server.services, saved.trial.runId)) };
}

it("turns the note into a question that fails the rejected answer, and keeps the run's own", async () => {
  const run = await rejected({
    questions: [{ question: "Is it polite?", weight: 2 }],
    variables: { land: "au" },
  });
  expect(run.verdict).toBe("passed");
  const saved = await save(run);
  expect(saved.case).toMatchObject({
    variables: { land: "au" },
    questions: [{ question: "Is it polite?", weight: 2 }, expect.stringContaining(note)],
  });
  expect(saved.tried).toMatchObject({ verdict: "failed", cause: "question", output: wrong });
  const rows = await server.services.database.prisma.finding.findMany({
    where: { runId: saved.tried.id, verifier: "question" },
    orderBy: { position: "asc" },
  });
  expect(rows.map(({ status }) => status)).toEqual(["passed", "failed"]);
  expect((await listRuns(server.services, {})).items.map(({ id }) => id)).toEqual([run.id]);
  expect(await server.services.database.prisma.reviewItem.count({ where: { runId: saved.tried.id } })).toBe(
    0,
  );
  expect(await save(run, { suite: saved.suite.id })).toMatchObject({ added: false, suite: { version: 1 } });
});

it("takes the rejected attempt's corrected answer, which a send-back does not tell", async () => {
  const expected = "Canberra has been the capital since 1913, and parliament sits there.";
  const run = await rejected({ output: null, producer: "ollama/writer" }, { expected, sendBack: true });
  expect([run.attempt, run.attempts[0].review.expected]).toEqual([2, expected]);
  expect(producerSaw.join()).toContain(note);
  expect(producerSaw.join()).not.toContain("Canberra");
  const saved = await save(run, { question: null });
  expect(saved.case).toEqual({ id: saved.caseId, task, expected });
  expect(saved.tried).toMatchObject({ verdict: "failed", cause: "expected" });
});

it("shows a case that does not fail, one with no judge, and one that cannot be tried", async () => {
  const run = await rejected();
  expect((await save(run, { question: "Is it short?" })).tried.verdict).toBe("passed");
  expect(await save(run, { judge: null })).toMatchObject({
    trial: { judge: null },
    tried: { cause: "unchecked" },
  });
  expect(await save(run, { judge: "ollama/absent" })).toMatchObject({
    added: true,
    trial: { runId: null, problem: expect.stringContaining("absent") },
  });
});

it("adds the question to the case that a suite's run came from", async () => {
  const suite = {
    name: "Capitals",
    template: "What is the capital of {{land}}?",
    questions: ["Is it about {{land}}?"],
    cases: [{ id: "au", variables: { land: "Australia" } }],
  };
  await server.call("POST", "suites", suite);
  const batch = await server.batchEnded(
    await server.call("POST", "batches", {
      suite: "Capitals",
      producer: "ollama/writer",
      judge: "ollama/judge",
    }),
  );
  const [run] = (await listRuns(server.services, { batch: batch.id })).items;
  await server.call("POST", `runs/${run.id}/reviews`, { outcome: "bad", note });
  const saved = await save(run, { suite: "Capitals" });
  expect(saved).toMatchObject({ suite: { version: 2, caseCount: 1 }, tried: { verdict: "failed" } });
  expect(saved.case).toEqual({ ...suite.cases[0], questions: [expect.stringContaining(note)] });
  expect(saved.tried.findings.map(({ message }) => message)).toContain(
    'The judge says yes to "Is it about Australia?"',
  );
  expect((await save(run, { suite: "Capitals" })).added).toBe(false);
});

it("saves a conversation without its rejected reply", async () => {
  const said = [
    ["user", "Hi"],
    ["assistant", "Hello"],
    ["user", task],
    ["assistant", wrong],
  ];
  const messages = said.map(([role, content]) => ({ role, content }));
  const saved = await save(await rejected({ task: null, output: null, messages }));
  expect(saved.case.messages.map(({ text }) => text)).toEqual(["Hi", "Hello", task]);
  expect(saved.tried).toMatchObject({ verdict: "failed", output: wrong });
});
