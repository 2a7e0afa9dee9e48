import { describe, expect, it } from "vitest";
import { MemoryBudget, memoryGuard } from "../ledger/memory-guard";
import { verifyCase } from "../suites/verify-case";
import { inPieces, listOf, scriptedModel } from "../testing/scripted-model";
import { findLoop } from "../text/find-loop";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { presentRun } from "./present-run";
import { runCase } from "./run-case";
import { runEventSchema } from "./run-event";
import { makeRunSpec, settingsSchema } from "./run-spec";

async function go(input, turns, { info, asIs, verifiers = builtInVerifiers, ...options } = {}) {
  const producer = scriptedModel("test/producer", turns, info);
  const choices = { producer: "test/producer", judge: null, settings: settingsSchema.parse({}), asIs };
  const spec = makeRunSpec(typeof input === "string" ? { task: input } : input, choices, verifiers);
  const openModel = async () => inPieces(producer);
  const { state, events } = await runCase(spec, { verifiers, openModel, ...options });
  const run = presentRun({ id: "1", caseId: null }, spec, state);
  return { spec, run, events, first: state.drafts[0], asked: producer.requests };
}

const many = (count, write, between = "\n") =>
  Array.from({ length: count }, (_, index) => write(index + 1)).join(between);
const numbered = (count) => many(count, (n) => `${n}. Fruit of kind ${n} is sweet.`);
const bullets = (count) => many(count, (n) => `- Point ${n} is worth making.`);
const prose = (count) => many(count, (n) => `Wave ${n} breaks on the shore.`, " ");
const loop = "The water is deep and very blue. ".repeat(300);
const fruits = "List 5 fruits.";
const sea = "Describe the sea.";
const short = "Describe the sea in at most 20 words.";
const five = { verifier: "item-count", options: { count: 5 } };

describe("a draft is stopped", () => {
  it.each([
    [fruits, numbered(400), "(5 items)"],
    [fruits, `Okay, here are 5 fruits:\n\n${bullets(400)}`, "(5 items)"],
    [fruits, `<think>Easy.</think>\n${numbered(400)}`, "(5 items)"],
    ["Make a table with 4 rows.", `| A | B |\n|---|---|\n${many(900, (n) => `| ${n} | x |`)}`, "4 rows"],
    [{ task: "Name fruits.", checks: [{ ...five, tell: true }] }, numbered(400), "(5 items)"],
    [short, prose(400), "20 words"],
    [short, many(900, (n) => `第${n}の波が岸に寄せる。`, ""), "20 words"],
    ["Describe the sea in 2 sentences.", prose(400), "2 sentences"],
    ["Describe the sea in under 200 characters.", prose(400), "characters"],
    [sea, loop, "repeating itself"],
    [sea, `Blue.${"\n".repeat(9000)}`, "repeating itself"],
    ["海について書いて。", "波が寄せては返す。".repeat(1000), "repeating itself"],
    ["List at least 5 fruits.", many(900, (n) => `${n}. Apple pie`), "repeating itself"],
    [fruits, `1. Apples are ${"very ".repeat(2000)}`, "repeating itself"],
  ])("%#: %j", async (input, reply, why) => {
    const { first } = await go(input, [reply, "Again."]);
    expect(first).toMatchObject({ stop: "runaway", stopReason: expect.stringContaining(why) });
    expect(first.reply.length).toBeLessThan(3100);
  });
});

describe("a draft is left to end", () => {
  const thought = `${prose(200)}\n${loop}`;
  const tools = [{ name: "look", parameters: { type: "object" }, result: "Blue" }];
  it.each([
    ["as is", fruits, numbered(400), { asIs: true }],
    ["a little over", fruits, many(12, (n) => `${n}. ${prose(6)}`)],
    ["under a hidden count", { task: "Name fruits.", checks: [five] }, numbered(400)],
    [
      "under a negated count",
      { task: "Name fruits.", checks: [{ ...five, not: true, tell: true }] },
      numbered(99),
    ],
    ["with nothing to fail it", { task: sea, checks: [{ verifier: "complete", enabled: false }] }, loop],
    ["with no upper limit", "List at least 5 fruits.", numbered(400)],
    ["with long first items", "List 2 countries.", many(2, (n) => `## Land ${"AB"[n - 1]}\n${bullets(80)}`)],
    ["with sub-points", "Give 2 tips.", many(2, (n) => `${n}. Tip\n${bullets(80).replace(/^/gm, "   ")}`)],
    ["in another count's list", "List 90 risks and 2 remedies.", numbered(90)],
    ["before it narrows down", "Brainstorm fruits, then list the top 5 fruits.", bullets(90)],
    ["with a limit for each item", "Describe the sea. Keep each sentence under 20 words.", prose(400)],
    ["when repeats are asked for", "Say something about the sea 300 times.", loop],
    [
      "when the words are dictated",
      "Kirjoita «meri on sininen» tuhannesti.",
      "Meri on sininen. ".repeat(999),
    ],
    ["in a loop within its count", "List 300 test names.", many(300, (n) => `${n}. Placeholder entry`)],
    [
      "with an answer for each line",
      { task: "Label each.", context: prose(400).replaceAll(". ", "\n") },
      "positive\n".repeat(400),
    ],
    ["in a table", "Make a blank log.", "| none | none |\n".repeat(400)],
    ["in JSON", "Make a map.", JSON.stringify(Array(900).fill("grass"), null, 1)],
    ["in code", "Stall the processor.", `\`\`\`asm\n${"nop\n".repeat(900)}\`\`\``],
    ["in marked thinking", short, `<think>${thought}</think>Blue.`],
    [
      "in thinking that words open",
      short,
      `Here is my thought process: ${thought} Here is my response: Blue.`,
    ],
    ["in unopened thinking", short, `Okay, so a sea. ${thought}\n</think>\n\nBlue.`],
    ["in a thinking model's", short, `${thought}\n</think>\n\nBlue.`, { info: { thinking: true } }],
    ["in the thinking channel", short, { thinking: thought, text: "Blue." }],
    ["beside a file", "Write at most 20 words on the sea to sea.md.", prose(400), { info: { tools: true } }],
    ["on the way to a tool", { task: short, tools }, prose(400), { info: { tools: true } }],
  ])("%s", async (_, input, reply, options = {}) => {
    const { first, run } = await go(input, [reply, "Again."], options);
    expect([first.stop, run.calls[0].status]).toEqual(["finished", "completed"]);
  });
});

it("books the stopped call as unknown, and repairs from the start of the draft alone", async () => {
  const { run, asked, events, first } = await go(fruits, [numbered(400), listOf(5)]);
  expect(run).toMatchObject({ verdict: "passed", draft: 2, usage: { unknownCalls: 1, outputTokens: 200 } });
  expect(run.calls[0]).toMatchObject({
    status: "cancelled",
    inputTokens: null,
    outputTokens: null,
    error: "Stopped because it ran far past what was asked (5 items)",
  });
  expect(first.usage).toEqual({ inputTokens: null, outputTokens: null });
  const [shown, feedback] = asked[1].messages.slice(-2).map(({ content }) => content);
  expect(shown).toBe(`${numbered(400).slice(0, 400).trimEnd()} …`);
  expect(feedback).toContain("The draft was stopped because it ran far past what was asked (5 items).");
  expect(events.map((event) => runEventSchema.parse(event))).toEqual(events);
});

it("stops a repair too, fails the run, and delivers a draft that ended where there is one", async () => {
  const twice = await go(sea, [loop, loop]);
  expect(twice.run).toMatchObject({
    verdict: "failed",
    reason: "The draft was stopped because it kept repeating itself",
    usage: { unknownCalls: 2 },
  });
  expect((await go(sea, [loop, ""])).run).toMatchObject({ verdict: "failed", draft: 2 });
});

it("fails a stopped draft that is checked again with `complete` off", async () => {
  const { spec } = await go({ task: short, checks: [{ verifier: "complete", enabled: false }] }, ["Blue."]);
  const stored = { stop: "runaway", stopReason: "it kept repeating itself", pipelineFiles: [] };
  const given = { output: "Blue.", files: null, usage: { inputTokens: null, outputTokens: null }, stored };
  const { state } = await runCase({ ...spec, given }, { verifiers: builtInVerifiers });
  expect(state.ending).toMatchObject({ verdict: "failed", reason: expect.stringContaining("repeating") });
});

it.each([
  [sea, "The water is", "cut off"],
  [sea, "", "complete"],
  ["Describe the sea 300 times.", "The water is", "complete"],
])("for %j, an output made elsewhere whose loop ends in %j is %s", async (task, end, observed) => {
  const { findings } = await verifyCase({ task, output: loop + end }, builtInVerifiers);
  expect(findings[0].observed).toBe(observed);
});

it("holds a stopped call's worst case under a budget, and leaves nothing reserved", async () => {
  const budget = new MemoryBudget("The budget", { tokens: 20_000 });
  const { events, run } = await go(fruits, [numbered(400), listOf(5)], { guard: memoryGuard([budget]) });
  const { tokens } = events.find(({ type }) => type === "call-started").call.worstCase;
  expect(run.verdict).toBe("passed");
  expect([budget.held.tokens, budget.used.tokens, budget.reserved.tokens]).toEqual([tokens, tokens + 300, 0]);
});

it("reads a long reply a few times over, and a short one never", async () => {
  let read = 0;
  const overruns = ({ soFar }) => {
    read += soFar.text.length;
    return false;
  };
  const verifiers = builtInVerifiers.map((one) => (one.failsCutDraft ? { ...one, overruns } : one));
  await go(sea, [prose(30)], { verifiers });
  expect(read).toBe(0);
  await go(sea, [prose(2000)], { verifiers });
  expect(read / prose(2000).length).toSatisfy((times) => times > 1 && times <= 5);
});

it("finds the loop that a text ends in, wherever the stream breaks off", () => {
  const list = many(400, (n) => `${n}. Apple pie`);
  for (let end = 4000; end < 4020; end++) expect(findLoop(list.slice(0, end))?.passage).toBe(" Apple pie\n");
  expect(findLoop(`${loop}And that is all.`)).toBeNull();
});
