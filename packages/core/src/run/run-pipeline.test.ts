import { describe, expect, it } from "vitest";
import { memoryWorkspace } from "../case/memory-workspace";
import { suspend } from "../ledger/call-context";
import { ModelError } from "../models/model-error";
import { gradesOf, listOf, scriptedModel } from "../testing/scripted-model";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { presentRun } from "./present-run";
import { runPipeline } from "./run-pipeline";
import { makeRunSpec, settingsSchema } from "./run-spec";
import { foldEvents } from "./run-state";

const task = "List 5 fruits.";
const fileTask = "List 5 fruits and save them to ~/Desktop/fruit.md";
const write = (path, content) => ({
  toolCalls: [{ id: null, name: "write_file", arguments: { path, content } }],
});
const serverError = () => new ModelError("server-error", "Ollama answered 500.", { retryable: true });
const stages = (run) => run.calls.map((call) => call.stage);

async function go(options) {
  const producer = options.produce && scriptedModel("test/producer", options.produce, options.producerInfo);
  const judge = options.judge && scriptedModel("test/judge", options.judge, options.judgeInfo);
  const spec = makeRunSpec(
    { task: options.task ?? task, ...options.case },
    {
      producer: producer?.info.id ?? null,
      judge: judge?.info.id ?? null,
      settings: settingsSchema.parse(options.settings ?? {}),
    },
    builtInVerifiers,
  );
  const abort = new AbortController();
  const workspace = options.workspace ?? memoryWorkspace();
  const events = [...(options.history ?? [])];
  const environment = {
    verifiers: builtInVerifiers,
    openModel: async (id) => (id === "test/judge" ? judge : producer),
    workspace,
    priceOf: () => options.price ?? null,
    clock: { now: () => 0, sleep: async () => {} },
    signal: abort.signal,
  };
  for await (const event of runPipeline(spec, environment, options.history)) {
    if (event.type !== "text") events.push(event);
    options.onEvent?.(event, abort);
  }
  const state = foldEvents(events);
  return {
    run: presentRun({ id: "1", caseId: null }, spec, state),
    state,
    events,
    producer,
    judge,
    workspace,
  };
}

describe("verifying and repairing", () => {
  it("passes a right answer and says that it was not judged", async () => {
    const { run } = await go({ produce: [listOf(5)] });
    expect(run).toMatchObject({ verdict: "passed", caveat: "not judged", score: null, output: listOf(5) });
  });

  it("says when the task made no demand", async () => {
    const { run } = await go({ task: "Tell me about tea.", produce: ["Tea is a drink made from leaves."] });
    expect(run).toMatchObject({
      verdict: "inconclusive",
      cause: "unchecked",
      reason: "Nothing particular to this task was checked: add a check, a command or a judge",
    });
  });

  it("repairs once, quoting the measurement, before the judge is asked", async () => {
    const { run, producer } = await go({ produce: [listOf(4), listOf(5)], judge: [gradesOf(9)] });
    expect(stages(run)).toEqual(["produce", "repair", "judge"]);
    expect(producer.requests[1].messages.at(-1).content).toMatch(/gave 4.*5/s);
    expect(run).toMatchObject({ verdict: "passed", score: 9, draft: 2 });
  });

  it("does not repair a second time", async () => {
    const wrong = `Here are 5 fruits:\n\n${listOf(4)}`;
    const { run } = await go({ produce: [wrong, wrong] });
    expect(run).toMatchObject({ verdict: "failed", reason: "Asked for 5 items, said 5, gave 4" });
    expect(stages(run)).toEqual(["produce", "repair"]);
  });

  it.each([
    ["its own field", { text: listOf(4), thinking: "5. Figs" }],
    ["tags", `<think>\n${listOf(5)}\n</think>\n${listOf(4)}`],
  ])("never counts thinking that comes in %s", async (_, turn) => {
    const { run } = await go({ produce: [turn, turn] });
    expect(run.findings.find((finding) => finding.verifier === "item-count").observed).toBe(4);
  });

  it.each([
    ["cut off", { text: listOf(5), stop: "length" }],
    ["only thinking", { thinking: "Hmm" }],
  ])("fails a reply that is %s, and still books its tokens", async (_, turn) => {
    const { run, state } = await go({ produce: [turn, turn] });
    expect([run.verdict, state.ending.cause, run.usage.outputTokens]).toEqual(["failed", "complete", 400]);
  });

  it("does not repair what is only inconclusive", async () => {
    const { run } = await go({ task: fileTask, case: { output: "Done." } });
    expect(run).toMatchObject({ verdict: "inconclusive", calls: [] });
  });
});

describe("files", () => {
  const producerInfo = { tools: true };

  it("counts and judges the file, not the chat reply", async () => {
    const produce = [write("~/Desktop/fruit.md", listOf(5)), "I have saved the list to ~/Desktop/fruit.md."];
    const { run, judge } = await go({ task: fileTask, produce, producerInfo, judge: [gradesOf(9)] });
    expect(run).toMatchObject({
      verdict: "passed",
      files: [{ path: "Desktop/fruit.md", writtenBy: "model" }],
    });
    expect(run.claims).toContainEqual(expect.objectContaining({ kind: "file", holds: true }));
    expect(judge.requests[0].messages[1].content).toContain(listOf(5));
    expect(judge.requests[0].messages[1].content).not.toContain("I have saved");
  });

  it.each(["fruit.md", "../Desktop/fruit.md"])(
    "fails a model that writes to %s and reports success",
    async (path) => {
      const turns = [write(path, listOf(5)), "I have saved the list to ~/Desktop/fruit.md."];
      const { run } = await go({ task: fileTask, produce: [...turns, ...turns], producerInfo });
      expect(run.verdict).toBe("failed");
      expect(run.claims).toContainEqual(expect.objectContaining({ kind: "file", holds: false }));
    },
  );

  it("saves the reply of a model without tools, out of its fence", async () => {
    const { run, workspace, producer } = await go({
      task: fileTask,
      produce: [`\`\`\`markdown\n${listOf(5)}\n\`\`\``],
    });
    expect(producer.requests[0].tools).toBeUndefined();
    expect(run).toMatchObject({ verdict: "passed", files: [{ writtenBy: "pipeline" }] });
    expect((await workspace.read("Desktop/fruit.md")).text).toBe(`${listOf(5)}\n`);
  });

  it("does not let the pipeline's file make a model's claim true", async () => {
    const boast = `${listOf(5)}\n\nI have saved the list to ~/Desktop/fruit.md.`;
    const { run, state } = await go({ task: fileTask, produce: [boast, boast] });
    expect([run.verdict, state.ending.cause]).toEqual(["failed", "claims"]);
  });

  it("takes no file from before the run as evidence", async () => {
    const workspace = memoryWorkspace({ "Desktop/fruit.md": listOf(5) });
    const { run, state } = await go({ task: fileTask, produce: ["Done.", "Done."], producerInfo, workspace });
    expect([run.verdict, state.ending.cause]).toEqual(["failed", "file"]);
  });

  it("tells the model of a bad tool call and lets it try again", async () => {
    const produce = [write("~/Desktop/fruit.md", 5), write("~/Desktop/fruit.md", listOf(5)), "Done."];
    const { run, producer } = await go({ task: fileTask, produce, producerInfo });
    expect(producer.requests[1].messages.at(-1).content).toMatch(/^Error: write_file needs/);
    expect(run.verdict).toBe("passed");
  });

  it("cuts off a model that never stops calling tools", async () => {
    const produce = Array(16).fill(write("~/Desktop/fruit.md", listOf(5)));
    const { run } = await go({ task: fileTask, produce, producerInfo });
    expect([run.verdict, run.calls.length]).toEqual(["failed", 16]);
  });

  it("leaves the best draft's file in the workspace, not the last one's", async () => {
    const produce = [listOf(5), listOf(5, "are fine to eat at any time")];
    const { run, workspace } = await go({ task: fileTask, produce, judge: [gradesOf(7), gradesOf(5)] });
    expect(run.draft).toBe(1);
    expect((await workspace.read("Desktop/fruit.md")).text).toBe(listOf(5));
  });
});

describe("judging and revising", () => {
  const [a, b, c] = ["are good", "are better", "are best"].map((remark) => listOf(5, remark));

  it.each([
    ["a row of eights", [a], [gradesOf(8)], { verdict: "passed", score: 8, draft: 1 }],
    [
      "a revision that gets there",
      [a, b],
      [gradesOf(6), gradesOf(9)],
      { verdict: "passed", score: 9, draft: 2 },
    ],
    [
      "the last round",
      [a, b, c],
      [gradesOf(5), gradesOf(6), gradesOf(7)],
      { verdict: "failed", score: 7, draft: 3 },
    ],
    ["a score that falls", [a, b], [gradesOf(7), gradesOf(6)], { verdict: "failed", score: 7, draft: 1 }],
    ["a score that stalls", [a, b], [gradesOf(7), gradesOf(7)], { verdict: "failed", score: 7, draft: 1 }],
    ["a draft that repeats", [a, a], [gradesOf(7)], { verdict: "failed", score: 7, draft: 1 }],
    [
      "a revision that breaks the count",
      [a, listOf(4)],
      [gradesOf(7), gradesOf(10)],
      { verdict: "failed", score: 7, draft: 1 },
    ],
    [
      "a lower score with no weak criterion",
      [a, b],
      [gradesOf(10, { structure: 4 }), gradesOf(8)],
      { verdict: "passed", draft: 2 },
    ],
  ])("ends at %s", async (_, produce, judge, expected) => {
    const { run } = await go({ produce, judge });
    expect(run).toMatchObject(expected);
    expect(run.calls).toHaveLength(produce.length + judge.length);
  });

  it("fails on one weak criterion, whatever the composite", async () => {
    const { run } = await go({
      produce: [a],
      judge: [gradesOf(10, { structure: 4 })],
      settings: { rounds: 1 },
    });
    expect(run.reason).toBe("Scored 9.4 of 10, but structure is 4 and every criterion needs 5");
  });

  it("never lets the judge overrule a verifier, and caps completeness", async () => {
    const { run } = await go({
      produce: [listOf(4), listOf(4)],
      judge: [gradesOf(10)],
      settings: { rounds: 1 },
    });
    expect(run).toMatchObject({ verdict: "failed", score: 8.8 });
    expect(run.judgement.criteria[1]).toMatchObject({ id: "completeness", score: 4, given: 10 });
  });

  it("passes the judge's reasons on to the revision", async () => {
    const { producer } = await go({ produce: [a, b], judge: [gradesOf(8, { depth: 3 }), gradesOf(9)] });
    expect(producer.requests[1].messages.at(-1).content).toContain("depth, 3 of 10: A reason about depth.");
  });

  it("finds a quote whatever its spacing, and marks an invented one", async () => {
    const { run } = await go({ produce: [a], judge: [gradesOf(9, {}, "**Bananas**  are good")] });
    expect(a.slice(...run.judgement.criteria[0].range)).toBe("Bananas are good");
    const invented = await go({
      produce: [a],
      judge: [gradesOf(3, {}, "Mangoes"), gradesOf(3, {}, "Mangoes")],
      settings: { rounds: 1 },
    });
    expect(invented.run.judgement.criteria[0]).toMatchObject({ range: null, evidence: "invented" });
  });

  it("refuses a judge with the producer's weights before any call", async () => {
    const { run, state } = await go({ produce: [], judge: [], judgeInfo: { weights: "test/producer" } });
    expect([run.verdict, state.ending.cause, run.calls]).toEqual(["inconclusive", "same-weights", []]);
  });

  it("asks once more after an unreadable reply, and books every call", async () => {
    const { run } = await go({ produce: [a, b], judge: [gradesOf(6), "{}", gradesOf(9)] });
    expect(run).toMatchObject({
      verdict: "passed",
      usage: { calls: 5, inputTokens: 500, outputTokens: 1000 },
    });
  });

  it("is inconclusive after two unreadable replies, with no score and no revision", async () => {
    const { run } = await go({ produce: [a], judge: ["Sorry.", gradesOf(11)] });
    expect(run).toMatchObject({ verdict: "inconclusive", score: null, output: a });
    expect(stages(run)).toEqual(["produce", "judge", "judge"]);
  });

  it("lets a thinking judge think, with a schema, and turns its thinking off for the retry", async () => {
    const { judge } = await go({ produce: [a], judge: ["Hmm", gradesOf(9)], judgeInfo: { thinking: true } });
    expect(judge.requests.map(({ schema, think }) => [Boolean(schema), think])).toEqual([
      [true, undefined],
      [true, false],
    ]);
  });

  it("gives a judge that was cut off more room", async () => {
    const { judge } = await go({
      produce: [a],
      judge: [{ text: '{"relevance": {', stop: "length" }, gradesOf(9)],
    });
    expect(judge.requests[1].maxOutputTokens).toBeGreaterThan(judge.requests[0].maxOutputTokens);
  });

  it("shows the judge every requested file", async () => {
    const checks = ["a.md", "b.md"].map((path) => ({ verifier: "file", options: { path } }));
    const { judge } = await go({
      case: { output: "Done.", checks, files: { "a.md": a, "b.md": b } },
      judge: [gradesOf(9)],
    });
    for (const text of [a, b]) expect(judge.requests[0].messages[1].content).toContain(text);
  });

  it("gives no score to a file that was not supplied", async () => {
    const { run } = await go({ task: fileTask, case: { output: "Done." }, judge: [] });
    expect(run).toMatchObject({ verdict: "inconclusive", score: null, calls: [] });
  });

  it("judges a given output once and never revises it", async () => {
    const { run } = await go({ case: { output: a }, judge: [gradesOf(6)] });
    expect([run.verdict, stages(run)]).toEqual(["failed", ["judge"]]);
  });
});

describe("a run that was sent back", () => {
  it("starts from the draft and the note, which the repair and the judge get too", async () => {
    const { state } = await go({ task: fileTask, produce: [listOf(5)] });
    const history = [{ type: "sent-back", notes: ["Only citrus, please."], previous: state.drafts[0] }];
    const { run, producer, judge } = await go({
      task: fileTask,
      history,
      produce: [listOf(4), listOf(5, "taste of citrus")],
      judge: [gradesOf(9)],
    });
    expect([run.verdict, stages(run)]).toEqual(["passed", ["produce", "repair", "judge"]]);
    expect(producer.requests[0].messages.at(-2)).toEqual({ role: "assistant", content: listOf(5) });
    for (const { messages } of [...producer.requests, ...judge.requests])
      expect(messages.at(-1).content).toContain("Only citrus, please.");
  });
});

describe("faults", () => {
  it("retries a judge's server error, each try in the ledger, and is then inconclusive", async () => {
    const { run } = await go({ produce: [listOf(5)], judge: [serverError(), serverError(), serverError()] });
    expect(run).toMatchObject({
      verdict: "inconclusive",
      reason: "Ollama answered 500.",
      usage: { calls: 4, unknownCalls: 3 },
    });
  });

  it("stays failed when a verifier has failed the draft before the provider died", async () => {
    const { run } = await go({
      produce: [listOf(4), new ModelError("context-overflow", "Too long.", { retryable: false })],
    });
    expect([run.verdict, run.calls.length]).toEqual(["failed", 2]);
    expect(run.warnings).toEqual(["The run was cut short. Too long."]);
  });

  it("prices each call exactly, and leaves an unreported one unknown", async () => {
    const price = { inputPerMillion: "0.1", outputPerMillion: "0.2" };
    const { run } = await go({ produce: [serverError(), listOf(5)], price });
    expect(run.calls.map((call) => call.costUsd)).toEqual([null, "0.00005"]);
    expect(run.usage).toMatchObject({ costUsd: "0.00005", uncostedCalls: 1 });
  });

  it("cancels in mid-reply", async () => {
    const { run } = await go({
      produce: ["hang"],
      onEvent: (event, abort) => event.type === "text" && abort.abort(),
    });
    expect(run).toMatchObject({
      status: "cancelled",
      verdict: null,
      calls: [{ status: "cancelled", outputTokens: null }],
    });
  });

  it("can be suspended without an ending", async () => {
    const { run } = await go({
      produce: ["hang"],
      onEvent: (event, abort) => event.type === "text" && abort.abort(suspend),
    });
    expect(run).toMatchObject({ status: "running", calls: [{ status: "interrupted" }] });
  });

  it("resumes after any event with the same result, and buys no stored draft or score again", async () => {
    const produce = [listOf(4), listOf(5), listOf(5, "are the pick of the market")];
    const judge = [gradesOf(6), gradesOf(9)];
    const whole = await go({ task: fileTask, produce, judge });
    for (let length = 0; length <= whole.events.length; length++) {
      const history = whole.events.slice(0, length);
      const had = (type) => history.filter((event) => event.type === type).length;
      const resumed = await go({
        task: fileTask,
        history,
        produce: produce.slice(had("drafted")),
        judge: judge.slice(had("voted")),
      });
      expect(resumed.run).toMatchObject({ verdict: "passed", score: 9, output: produce[2] });
      expect(resumed.run.calls.map((call) => call.status)).not.toContain("pending");
    }
  });
});
