import { expect, test } from "vitest";
import { findingOf } from "../../testing/try-verifier";

const statusOf = async (output: string, task = "Work it out.") =>
  (await findingOf("arithmetic", {}, output, { task })).status;

/** "#" stands for the result. */
test.each([
  ["17 * 23 = #", "391", "381"],
  ["So 17 × 23 = **#**.", "391", "390"],
  ["- 17 x 23 = #", "391", "392"],
  ["1. 17x23=#", "391", "381"],
  ["17 times 23 equals #.", "391", "381"],
  ["2 + 2 = #", "4", "5"],
  ["144 ÷ 12 = #", "12", "13"],
  ["She has 100/4 = # left.", "25", "20"],
  ["50 − 8 = #", "42", "32"],
  ["3 - 8 = #", "-5", "-6"],
  ["15% of 80 = #", "12", "14"],
  ["$80 - 25% = $#", "60", "55"],
  ["12/48 = #%", "25", "28"],
  ["(12 / 48) * 100 = #%", "25", "28"],
  ["2^10 = #", "1,024", "1,042"],
  ["3² + 4² = #", "25", "24"],
  ["2 + 3 * 4 = #", "14", "20"],
  ["2(3 + 4) = #", "14", "10"],
  ["Total: $1,200.50 + $300.25 = $#.", "1,500.75", "1,500.85"],
  ["2,5 € × 3 = # €", "7,5", "8,5"],
  ["17 * 23 = 17 * 20 + 17 * 3 = 340 + 51 = #", "391", "381"],
  ["17 * 23 = 340 + #", "51", "41"],
  ["17 * 23\n= 340 + 51\n= #", "391", "381"],
  [String.raw`$17 \times 23 = #$`, "391", "381"],
  [String.raw`\[ \frac{3}{4} \cdot 1{,}200 = \boxed{#} \]`, "900", "800"],
  [String.raw`\(\frac{1}{2} + \frac{1}{3} = \frac{#}{6}\)`, "5", "2"],
  ["3 apples + 4 apples = # apples", "7", "8"],
  ["5 kg + 7 kg = # kg", "12", "13"],
  ["8 hours * $15 = $# a day", "120", "125"],
  ["8 pens cost 8 * $3 = $#.", "24", "27"],
  ["3 packs * 20 beads/pack = # beads", "60", "63"],
  ["10 / 3 = #", "3.33", "3.43"],
  ["| Rent | 12 × 900 = # |", "10,800", "10,600"],
  ["答えは17×23=#です。", "391", "381"],
])("%j is right with %s and wrong with %s", async (text, right, wrong) => {
  expect(await findingOf("arithmetic", {}, text.replace("#", right))).toMatchObject({
    status: "passed",
    measured: expect.stringMatching(/right$/),
  });
  expect(await statusOf(text.replace("#", wrong))).toBe("failed");
});

test.each(
  Object.entries({
    rounding: [
      "2 / 3 = 0.67",
      "2 / 3 = 0.66",
      "10 / 3 = 4 cars",
      "17 * 23 ≈ 400",
      "3.14 * 25 = 78.54",
      "0.33 * 300 = 100",
      "1234 * 5678 = 7,000,000",
      "1234 * 2.5 = 3.1 × 10^3",
      "100 / 3 * 2 = 33.3 * 2",
      "Roughly, 17 * 23 = 400",
    ],
    remainders: ["17 / 5 = 3 R 2", "17 ÷ 5 = 3 remainder 2", "17 / 5 = 3 2/5", "17 % 5 = 2"],
    "other ways to write numbers": [
      "1.500 + 500 = 2.000",
      "1,5 + 1,5 = 3",
      "1 000 + 200 = 1 200",
      "1 1/2 + 2 = 3.5",
      "1'000 + 5 = 1'005",
      "6 / 1/2 = 12",
      "2+2=4,3+3=6",
      "3 × 2 × 1 = 3!",
    ],
    "changes of unit": [
      "2 hours + 30 minutes = 150 minutes",
      "3 * 20 = 1 hour",
      "5 * 20 cents = $1",
      "2 * 500 g = 1 kg",
      "1/2 cup = 8 tablespoons",
      "$1.5 million + $500,000 = $2 million",
      "5 * 30 = 2 hours 30 minutes",
      "3 * $10 = €27",
      "2 * 500 = 1k",
      "4 * 25 = $1",
    ],
    algebra: [
      "2x + 3 = 7",
      "x + 2 * 3 = 10",
      "x - 2 + 3 = 10",
      "10 + 6 = 4x",
      "6 + 4 = 2(x + 1)",
      "f(2) + 1 = 9",
      "She is 9 because Tom + 1 = 9",
      "√16 + 9 = 13",
      "log 100 + 1 = 3",
      "half of 8 + 2 = 6",
      "2 packs at $3 + $1 = $7",
      "5! / 2 = 60",
    ],
    "other systems": [
      "7 + 8 = 3 (mod 12)",
      "In binary, 1 + 1 = 10.",
      "0x10 + 1 = 17",
      "9 + 5 = 2 pm",
      "10:30 + 2 = 12:30",
    ],
    "dates, scores and ranges": [
      "12/25/2023 = 45285",
      "2020-2024 = 5 years",
      "A 3-1 = 3 points",
      "8/10 = 4 stars",
      "1-10 = 1",
      "24/7 = 168",
    ],
    code: ["```\n17 * 23 = 381\n```", "Try `17 * 23 = 381`.", "assert 2 + 2 == 5"],
    "chains and labels": [
      "2 + 3 = 5 * 2 = 10 - 1 = 9",
      "Step 1 - 3 * 4 = 12",
      "Day 2 = 5 + 3 = 8",
      "10 +\n5 + 2 = 17",
    ],
    "what is only quoted": [
      "17 * 23 = 381 is wrong.",
      "You wrote 17 * 23 = 381.",
      'The sign reads "2 + 2 = 5".',
      "> 17 * 23 = 381",
      "Is 17 * 23 = 381?",
      "17 * 23 = 381. Again: 17 * 23 = 391.",
    ],
  }),
)("raises no alarm over %s", async (_, outputs) => {
  for (const output of outputs) expect([output, await statusOf(output)]).toEqual([output, "passed"]);
});

test("leaves alone an equation that the task holds or asks for", async () => {
  expect(await statusOf("17 × 23 = 381", "Copy this: is 17*23=381?")).toBe("passed");
  expect(await statusOf("17 × 23 = 381", "Write a wrong equation.")).toBe("passed");
  expect(await statusOf("17 × 23 = 381", "What is 17*23?")).toBe("failed");
});

test("a failure says what is wrong, where, and what is right", async () => {
  expect(await findingOf("arithmetic", {}, "We get 17 * 23 = 381 tiles.")).toMatchObject({
    message: 'Wrote "17 * 23 = 381", but 17 * 23 is 391',
    at: "17 * 23 = 381",
    expected: 391,
  });
});
