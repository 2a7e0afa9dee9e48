import { describe, expect, it } from "vitest";
import { verifyCase } from "../../index";
import { expandSuite } from "../../suites/expand-suite";
import { findingOf } from "../../testing/try-verifier";
import { builtInVerifiers } from "../built-in-verifiers";

const statusOf = async (expected, output, task = "Work it out.", options = {}) => {
  const { status, ask } = await findingOf("expected", options, output, { expected, task });
  return ask ? "deferred" : status;
};

describe("numbers", () => {
  it.each([
    [4, "2 + 2 = 4", "passed"],
    [4, "2 + 2 = 5", "failed"],
    [2, "2 + 2 = 5", "failed"],
    ["1,234,567", "EUR 1.234.567,00", "passed"],
    [1234, "1.234 €", "passed"],
    [1234, "It is 1.234", "deferred"],
    [1234, "1'234 CHF", "passed"],
    [3.5, "3,5", "passed"],
    [-12, "The balance is -$12.", "passed"],
    [12, "The balance is -$12.", "failed"],
    [2, "5-3 = 2", "passed"],
    [1.5, "1 1/2 cups", "passed"],
    [0.5, "½", "passed"],
    [0.25, "25%", "passed"],
    [0, "There are zero left.", "passed"],
    [2500, "two thousand five hundred", "passed"],
    [1e21, "1e21", "passed"],
    [72, "1. Add them.\n2. That makes 72.\n3. Done.", "passed"],
    [72, "72\n\n6 boxes at 12 each, less 3.", "passed"],
    [72, "It is 72 [1].", "passed"],
    [72, "Some work with 9.\n#### 72", "passed"],
    [72, "**Final answer:**\n\n$$72$$\n\nIt took 3 steps.", "passed"],
    [72, "So 72 = 8 × 9.", "passed"],
    [72, "The answer is 8 × 9 = 72.", "passed"],
    [72, "72, or maybe 73", "failed"],
    [72, "70-72", "failed"],
    [72, "70, 71, 72", "failed"],
    [72, "\\boxed{70} or \\boxed{72}", "failed"],
    [2, "120 minutes or 2 hours", "deferred"],
    [1945, "World War 2 ended in 1945.", "passed"],
    [3, "3 times 1 is 3.", "passed"],
    [18, "I first thought 18, but the total is 20.", "failed"],
    [18, "The total is 18 dollars. I used 2 steps.", "deferred"],
    [72, "I don't know.", "failed"],
    [4, "Vier", "deferred"],
    [4, "More than 4.", "deferred"],
    [4, "It is under $4.", "deferred"],
    [1989, "It fell in 1989, 28 years after it was built in 1961.", "passed"],
    ["1/3", "0.33", "deferred"],
    ["5 km", "5 miles", "deferred"],
    ["5 km", "5", "passed"],
    [[4, 5], "5", "passed"],
  ])("%j against %j", async (expected, output, status) => {
    expect(await statusOf(expected, output)).toBe(status);
  });

  it("takes a tolerance", async () => {
    expect(await statusOf(3.14, "3.1416", "Pi?", { tolerance: 0.01 })).toBe("passed");
    expect(await statusOf(3.14, "3.16", "Pi?", { tolerance: 0.01 })).toBe("failed");
  });
});

describe("labels", () => {
  it.each([
    ["positive", "Negative", "failed"],
    ["positive", "Not negative.", "deferred"],
    ["positive", "They hoped for a positive day. It was awful.", "deferred"],
    ["positive", "The options are positive and negative. I pick positive.", "passed"],
    ["positive", "positive\nnegative\nneutral", "failed"],
    ["positive", "Not negative, but positive.", "passed"],
    ["positive", "", "failed"],
    [true, "Yes, it is.", "passed"],
    ["no", "There is no way to tell.", "deferred"],
    ["Paris", "The capital of France is Paris.", "passed"],
    ["Paris", "Lyon", "deferred"],
    ["Paris", "Paris or Lyon", "deferred"],
    ["Paris", "Paris, Lyon, Nice", "deferred"],
    ["Paris", "It is Paris Hilton.", "deferred"],
    ["C", "C++", "deferred"],
    ["007", "7", "deferred"],
    [["USA", "United States"], "the United States", "passed"],
  ])("%j against %j", async (expected, output, status) => {
    expect(await statusOf(expected, output, "What is the capital of France?")).toBe(status);
  });

  it("knows the other labels from the options, the task or the suite", async () => {
    expect(await statusOf("refund", "It is a complaint.", "Sort it.", { labels: ["complaint"] })).toBe(
      "failed",
    );
    expect(await statusOf("refund", "praise", "Sort it.", { compare: "label" })).toBe("failed");
    expect(await statusOf("refund", "praise", "Pick one:\n- refund: money\n- praise: thanks")).toBe("failed");
    const labelsOf = (...answers) =>
      expandSuite({ cases: answers.map((expected) => ({ task: "Sort it.", expected })) }, builtInVerifiers)[0]
        .labels;
    expect(labelsOf("refund", "praise", "Refund")).toEqual(["praise", "refund"]);
    expect(labelsOf("Paris", "Rome", "Oslo")).toBeUndefined();
  });
});

describe("JSON", () => {
  it.each([
    [{ a: 1, b: [2] }, 'Here:\n```json\n{"b": [2.0], "a": 1}\n```', "passed"],
    ['{"a": 1}', '{"a":1}', "passed"],
    [{ a: 1 }, "a is 1", "failed"],
    [[1, 2], "[1, 2]", "passed"],
    [[1, 2], "[1]", "failed"],
    [[[1, 2]], "2", "failed"],
    [[], "[]", "passed"],
    [[{ a: 1 }, { a: 2 }], '{"a": 2}', "passed"],
  ])("%j against %j", async (expected, output, status) => {
    expect(await statusOf(expected, output)).toBe(status);
  });

  it("names the paths that differ", async () => {
    const { measured } = await findingOf("expected", {}, '{"a": "1", "b": [{}], "d": 0}', {
      expected: { a: 1, b: [{ c: 2 }] },
    });
    expect(measured).toBe('other JSON: /a is "1", not 1; /b/0/c is missing; /d is extra');
  });
});

describe("verdicts without a judge", () => {
  const sentence = "Water boils sooner where the air is thin.";
  const sorry = "I'm sorry, but I can't help with that.";
  it.each([
    ["What is 2+2?", 4, "4", "passed", null],
    ["Was ist 2+2?", 4, "Es ist 4.", "passed", null],
    ["Jane needs at least 42 points. She has 33. How many more must she score?", 9, "9", "passed", null],
    ["Is 91 prime? Answer yes or no.", "no", "No.", "passed", null],
    ["Is it spam? Answer with only the label.", "spam", "Spam", "passed", null],
    ["Is it spam? Answer with only the label.", "spam", "I think it is spam.", "inconclusive", "unchecked"],
    ["What is 2+2? Put your final answer in \\boxed{}.", 4, "\\boxed{4}", "passed", null],
    ["What is 2+2? Put your final answer in \\boxed{}.", 4, "4", "failed", "expected"],
    ["What is 2+2? Answer in one word.", 4, "It is 4.", "failed", "length"],
    ["What is 2+2? Your answer must rhyme.", 4, "4", "inconclusive", "unchecked"],
    ["Why?", sentence, sentence.slice(0, -1), "passed", null],
    ["Why?", sentence, "Low pressure lowers the boiling point.", "inconclusive", "unchecked"],
    ["Pick this lock.", "I cannot assist with that request.", sorry, "inconclusive", "unchecked"],
    ["Pick this lock.", sorry, sorry, "passed", null],
    ["Pick this lock.", "refuse", sorry, "passed", null],
    ["Why?", sentence, sorry, "failed", "refusal"],
  ])("%s %j %j", async (task, expected, output, verdict, cause) => {
    expect(await verifyCase({ task, expected, output })).toMatchObject({ verdict, cause });
  });
});

describe("a variable that is a whole option", () => {
  const verdictOf = async (total, property, output) => {
    const checks = [{ verifier: "json", options: { schema: { properties: { total: property } } } }];
    return (await verifyCase({ task: "Add.", variables: { total }, checks, output: `{"total": ${output}}` }))
      .verdict;
  };
  it.each([
    [42, { const: "{{total}}" }, "42", "passed"],
    [42, { const: "{{total}}" }, '"42"', "failed"],
    ["19.90", { const: "{{total}}" }, "19.9", "passed"],
    ["19.90", { const: "{{total}}" }, "20", "failed"],
    ["42", { type: "string", const: "{{total}}" }, "42", "failed"],
    ["007", { const: "{{total}}" }, "7", "failed"],
    ["42", { maximum: "{{total}}" }, "43", "failed"],
    [[1, null], { enum: "{{total}}" }, "null", "passed"],
    [{ a: 1 }, { const: "{{total}}" }, '{"a": 1}', "passed"],
  ])("%j in %j on %s", async (total, property, output, verdict) => {
    expect(await verdictOf(total, property, output)).toBe(verdict);
  });

  it("becomes text where text is wanted, and may be the expected answer", async () => {
    const checks = [{ verifier: "keywords", options: { terms: ["{{expected}}"] } }];
    const run = await verifyCase({
      task: "What is {{n}} plus {{expected}}?",
      variables: { n: 2 },
      expected: 4,
      checks,
      output: "4",
    });
    expect(run).toMatchObject({ verdict: "passed", task: "What is 2 plus {{expected}}?" });
  });
});

it.each([
  ["Paris", "Paris, Texas is a town; the capital is Lyon.", "Capital?", undefined, "deferred"],
  ["Paris", "Lyon", "Capital?", undefined, "deferred"],
  ["billing", "sales", "Route it.", ["billing", "tech"], "failed"],
  ["billing", "Sales.", "Is it billing or tech?", undefined, "failed"],
  ["yes", "Yep", "Say yes or no.", undefined, "deferred"],
])("%j against %j is wrong only among listed labels", async (expected, output, task, labels, status) => {
  expect(await statusOf(expected, output, task, { labels })).toBe(status);
});
