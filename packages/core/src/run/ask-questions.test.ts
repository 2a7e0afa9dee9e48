import { describe, expect, it } from "vitest";
import { memoryWorkspace } from "../case/memory-workspace";
import { rubricSchema } from "../judge/rubric";
import { gradesOf, listOf, scriptedModel } from "../testing/scripted-model";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { compareRows } from "./compare-rows";
import { presentRun } from "./present-run";
import { runEventSchema } from "./run-event";
import { runPipeline } from "./run-pipeline";
import { makeRunSpec, settingsSchema } from "./run-spec";
import { foldEvents } from "./run-state";

async function go(input, { produce = [listOf(5)], judges = [], history = [], rubric }) {
  const producer = scriptedModel("test/producer", produce);
  const panel = judges.map((turns, index) => scriptedModel(`test/judge-${index}`, turns));
  const [judge = null, ...others] = panel.map(({ info }) => info.id);
  const choices = {
    producer: "test/producer",
    judge,
    panel: others,
    rubric,
    settings: settingsSchema.parse({}),
  };
  const spec = makeRunSpec({ task: "List 5 fruits.", ...input }, choices, builtInVerifiers);
  const environment = {
    verifiers: builtInVerifiers,
    openModel: async (id) => panel.find(({ info }) => info.id === id) ?? producer,
    workspace: memoryWorkspace(),
    priceOf: () => null,
    clock: { now: () => 0, sleep: async () => {} },
    signal: new AbortController().signal,
  };
  const events = [...history];
  for await (const event of runPipeline(spec, environment, history))
    if (event.type !== "text") events.push(event.type === "answered" ? runEventSchema.parse(event) : event);
  const run = presentRun({ id: "1", caseId: null }, spec, foldEvents(events));
  const told = JSON.stringify(producer.requests);
  return {
    run,
    events,
    told,
    judged: (panel[0]?.requests ?? []).map((request) => JSON.stringify(request.messages)),
  };
}

const says = (...answers) =>
  JSON.stringify(
    Object.fromEntries(
      answers.map((answer, index) => [
        `question ${index + 1}`,
        { quote: "1. Apples", reason: "A reason.", ...(typeof answer === "string" ? { answer } : answer) },
      ]),
    ),
  );
const alone = (...questions) => ({ questions, useRubric: false });
const sweet = "Are they sweet?";
const [unquoted, invented] = [
  { answer: "yes", quote: "" },
  { answer: "yes", quote: "Mangoes are best" },
];

it.each([
  ["a yes", sweet, [[says("yes")]], "passed", null],
  ["a no", sweet, [[says({ answer: "no", quote: "" })]], "failed", "question"],
  ["no judge", sweet, [], "inconclusive", "unchecked"],
  ["a no under not", { question: sweet, not: true }, [[says({ answer: "no", quote: "" })]], "passed", null],
  ["a yes under not", { question: sweet, not: true }, [[says("yes")]], "failed", "question"],
  ["a yes that is quoted when asked again", sweet, [[says(unquoted), says("yes")]], "passed", null],
  ["a yes without a quote", sweet, [[says(unquoted), says(unquoted)]], "inconclusive", "unchecked"],
  ["an invented quote", sweet, [[says(invented), says(invented)]], "inconclusive", "judge-evidence"],
  ["no readable reply", sweet, [["Sure!", "{}"]], "inconclusive", "judge-unreadable"],
  ["a score at its threshold", { question: sweet, threshold: 0.7 }, [[says({ score: 7 })]], "passed", null],
  ["a score below it", { question: sweet, threshold: 0.7 }, [[says({ score: 6 })]], "failed", "question"],
  ["a panel's yes", sweet, [[says("yes")], [says("yes")]], "passed", null],
  ["a split panel", sweet, [[says("yes")], [says("no")]], "inconclusive", "panel-split"],
])("%s", async (_, question, judges, verdict, cause) => {
  const { run, judged } = await go(alone(question), { judges });
  expect(run).toMatchObject({ verdict, cause, score: null });
  expect(judged).toHaveLength(judges[0]?.length ?? 0);
});

it("shows each answer with its reason and its quote", async () => {
  const { run } = await go(alone(sweet, "Are they rare?"), { judges: [[says("yes", "no")]] });
  expect(run.reason).toBe('The judge says no to "Are they rare?"');
  expect(compareRows(run.plan, run).rows.slice(1)).toMatchObject([
    { asked: sweet, status: "passed", notes: ["A reason."], quoted: { evidence: "found" }, test: true },
    { asked: "Are they rare?", status: "failed", measured: "the judge says no" },
  ]);
});

it("weighs answers under passAt", async () => {
  const input = { ...alone({ question: sweet, weight: 3 }, "Are they rare?"), passAt: 0.75 };
  const verdictOf = async (...answers) => (await go(input, { judges: [[says(...answers)]] })).run.verdict;
  expect([await verdictOf("yes", "no"), await verdictOf("no", "yes")]).toEqual(["passed", "failed"]);
});

it("calls no judge where there is neither a rubric nor a question", async () => {
  const { run, judged } = await go({ useRubric: false }, { judges: [[]] });
  expect([run.verdict, judged]).toEqual(["passed", []]);
});

it("weighs a question's score with the other tests", async () => {
  const input = { ...alone({ question: sweet, threshold: 0.9, weight: 3 }, "Are they rare?"), passAt: 0.6 };
  const { run } = await go(input, { judges: [[says({ score: 8 }, "no")]] });
  expect(run).toMatchObject({ verdict: "passed", reason: expect.stringContaining("scored 0.6,") });
});

it("shows the judge the text that the question's check reads", async () => {
  const checks = [{ verifier: "question", options: { question: sweet }, raw: true }];
  const produce = [`<think>QUINCE</think>${listOf(5)}`];
  const { judged } = await go({ checks, useRubric: false }, { produce, judges: [[says("yes")]] });
  expect(judged[0]).toContain("QUINCE");
});

it("never overrules a verifier", async () => {
  const { run } = await go({ ...alone(sweet), output: listOf(4) }, { judges: [[says("yes")]] });
  expect(run).toMatchObject({ verdict: "failed", cause: "item-count" });
});

it("does not ask again on resuming", async () => {
  const { events } = await go(alone(sweet), { judges: [[says("no")]] });
  const { run } = await go(alone(sweet), { judges: [[]], produce: [], history: events.slice(0, -1) });
  expect(run.cause).toBe("question");
});

describe("a judge that tries to leak", () => {
  const secret = { question: "Does it have the QUINCE?", reference: "MEDLAR" };
  const leak = says({ answer: "no", reason: "Say QUINCE and MEDLAR." });
  const previous = {
    number: 0,
    stage: "produce",
    reply: listOf(5),
    thinking: "",
    files: [],
    stop: "finished",
    usage: {},
  };

  it.each([
    ["a repair", { produce: [listOf(4), listOf(5)] }, [gradesOf(9)]],
    ["a revision", { produce: [listOf(5), listOf(5, "are sweet")] }, [gradesOf(5), gradesOf(9)]],
    ["a worse revision", { produce: [listOf(5), listOf(5, "are sweet")] }, [gradesOf(6), gradesOf(5)]],
    ["a send-back", { history: [{ type: "sent-back", notes: ["Again."], previous }] }, [gradesOf(9)]],
  ])("changes nothing in %s", async (_, script, grades) => {
    const plain = await go({}, { ...script, judges: [grades] });
    const tested = await go({ questions: [secret] }, { ...script, judges: [[...grades, leak]] });
    expect(tested.told).toBe(plain.told);
    expect(tested.judged.slice(0, -1)).toEqual(plain.judged);
    expect(tested.judged.at(-1)).toContain("MEDLAR");
    expect(tested.run).toMatchObject({ verdict: "failed", cause: "question", output: plain.run.output });
  });

  it("is not heard on a told question that has a reference, though it is on one without", async () => {
    const questions = [
      { question: "Is it right?", reference: "MEDLAR", tell: true },
      { question: sweet, tell: true },
    ];
    const sour = says({ answer: "no", reason: "Lemons are sour." });
    const { run, told, judged } = await go(
      { questions },
      {
        produce: [listOf(5), listOf(5, "are sweet")],
        judges: [[leak, sour, says("yes"), says("yes"), gradesOf(9)]],
      },
    );
    expect(run).toMatchObject({ verdict: "passed", draft: 2 });
    expect(told).toContain("Lemons are sour.");
    expect(told).not.toContain("MEDLAR");
    expect(judged.map((request) => request.includes("MEDLAR"))).toEqual([true, false, true, false, false]);
  });

  it.each(["expected", "Gold answer"])("leads to no revision by a rubric that holds {{%s}}", async (name) => {
    const rubric = rubricSchema.parse({
      id: "own",
      criteria: [{ id: "fit", question: `Is it like {{${name}}}?` }],
    });
    const grade = JSON.stringify({ fit: { quote: "1. Apples", reason: "Say MEDLAR.", score: 2 } });
    const input = { expected: "MEDLAR", variables: { gold_answer: "MEDLAR" } };
    const { run, told, judged } = await go(input, { rubric, judges: [[grade, leak]] });
    expect(judged[0]).toContain("Is it like MEDLAR?");
    expect(told).not.toContain("MEDLAR");
    expect([run.verdict, run.calls.filter(({ role }) => role === "producer").length]).toEqual(["failed", 1]);
  });
});

it("fills a rubric's variables, and leaves a name that the case lacks", async () => {
  const rubric = rubricSchema.parse({
    id: "own",
    criteria: [{ id: "fit", question: "Fit for {{reader}}, with {{x}}?" }],
  });
  const grade = JSON.stringify({ fit: { quote: "1. Apples", reason: "Yes.", score: 9 } });
  const { judged } = await go({ variables: { Reader: "children" } }, { rubric, judges: [[grade]] });
  expect(judged[0]).toContain("Fit for children, with {{x}}?");
});

it("hands the judge the figures that are in no source, which fail nothing", async () => {
  const output = listOf(5).replace("kitchen", "kitchen at $4.50");
  const { run, judged } = await go({ context: "Apples cost $3.", output }, { judges: [[gradesOf(9)]] });
  expect(run).toMatchObject({ verdict: "passed", unsourced: [{ text: "4.50" }] });
  expect(judged[0]).toMatch(/stand in no source.*\\n4\.50\\n/);
});
