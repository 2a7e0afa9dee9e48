import { expect, test } from "vitest";
import { compareBatches, pairCases } from "./compare-batches";
import { formatRate, formatShare } from "./format-estimate";
import { pairColumns, pairName } from "./pair-columns";
import { costPerVerified, summarizeBatch } from "./summarize-batch";
import { summarizeDrafts } from "./summarize-drafts";

const verdicts = { p: "passed", f: "failed", i: "inconclusive", u: "inconclusive", ".": null };

/** One word a case, one letter a repeat. */
const rows = (text, score = () => null, scale = null) =>
  text
    .trim()
    .split(" ")
    .flatMap((word, index) =>
      [...word].map((letter) => ({
        caseId: `c${index}`,
        producer: "m",
        verdict: verdicts[letter],
        cause: letter === "u" ? "unchecked" : null,
        score: score(index),
        scale,
      })),
    );

test("a pass rate comes with Wilson's interval", () => {
  const rate = (text) => formatRate(summarizeBatch(rows(text)).passRate);
  expect(rate("p ".repeat(17) + "f ".repeat(3))).toBe("85.0% (64.0–94.8%)");
  expect(rate("p ".repeat(5))).toBe("100% (56.6–100%)");
  expect(rate("pppp ".repeat(17) + "ffff ".repeat(3))).toBe("85.0% (64.0–94.8%)");
});

test("an inconclusive run is no pass, and one without a verdict is not counted", () => {
  const { counts, passRate } = summarizeBatch([...rows("p f i i ."), { ...rows(".")[0], cancelled: true }]);
  expect(counts).toEqual({ passed: 1, failed: 1, inconclusive: 2, unchecked: 0, pending: 1, cancelled: 1 });
  expect(passRate.value).toBe(0.25);
  expect(summarizeBatch(rows(". .")).passRate).toBeNull();
});

test("an unchecked run is counted apart, is no pass, and changes no case", () => {
  const { counts, passRate } = summarizeBatch(rows("p u u i"));
  expect([counts.unchecked, counts.inconclusive, passRate.value]).toEqual([2, 1, 0.25]);
  const comparison = compareBatches(rows("p f p u"), rows("p u u p"));
  expect(comparison).toMatchObject({
    cases: { fixed: 0, broken: 0, unchanged: 1, unpaired: 3 },
    unchecked: { baseline: 1, candidate: 2 },
  });
  expect(comparison.sentence).toContain("the candidate has 2 unchecked runs and the baseline 1.");
  expect(compareBatches(rows("p"), rows("u")).sentence).toContain("1 unchecked run");
});

test("the first draft of a run that was repaired and then unchecked had failed", () => {
  const drafts = rows("u u").map((row, index) => ({ ...row, draft: index + 1, scores: [] }));
  const { first, final } = summarizeDrafts(drafts);
  expect([first.counts, final.counts]).toMatchObject([
    { failed: 1, unchecked: 1 },
    { failed: 0, unchecked: 2 },
  ]);
});

test("scores on different scales are never averaged together", () => {
  const { scores } = summarizeBatch([...rows("p p", () => 9, "a"), ...rows("f", () => 3, "b")]);
  expect(scores).toEqual([
    { scale: "a", cases: 2, value: 9, interval: { low: 9, high: 9 } },
    { scale: "b", cases: 1, value: 3, interval: null },
  ]);
});

test("an unknown cost or no pass gives no cost per verified result", () => {
  expect(costPerVerified({ costUsd: "0.3" }, 4)).toBe("0.075");
  expect([costPerVerified({ costUsd: null }, 4), costPerVerified({ costUsd: "1" }, 0)]).toEqual([null, null]);
});

test("rounding never hides the one failure or the one pass", () => {
  expect([0.99999, 0.00001].map(formatShare)).toEqual(["99.9%", "0.1%"]);
});

test("cases are fixed or broken by their share of passes, and broken machinery pairs with nothing", () => {
  const [baseline, candidate] = [rows("f p pf ppf p i"), rows("p f ppff pff i p p")];
  expect(pairCases(baseline, candidate).map(({ change }) => change)).toEqual([
    "fixed",
    "broken",
    "unchanged",
    "broken",
  ]);
  expect(compareBatches(baseline, candidate).cases).toEqual({
    fixed: 1,
    broken: 2,
    unchanged: 1,
    unpaired: 3,
  });
});

test.each([
  [
    "f f f f f p",
    "p p p p p p",
    "There is no clear difference: the candidate passes 100% against 16.7%, with 5 fixed and 0 broken of 6 cases.",
  ],
  [
    "f f f f f f",
    "p p p p p p",
    "Clearly better in pass rate: the candidate passes 100% against 0%, with 6 fixed and 0 broken of 6 cases.",
  ],
  [
    "p p p p p p p p",
    "f f f f f f f p",
    "Clearly worse in pass rate: the candidate passes 12.5% against 100%, with 0 fixed and 7 broken of 8 cases.",
  ],
  [
    "ffffffffff pppppppppp",
    "pppppppppp pppppppppp",
    "There is no clear difference: the candidate passes 100% against 50.0%, with 1 fixed and 0 broken of 2 cases.",
  ],
  [
    "p p p",
    "p i i",
    "There is no clear difference: the candidate passes 100% against 100%, with 0 fixed and 0 broken of 1 case; this leaves out 2 cases without a pass or a fail on both sides.",
  ],
  ["p p", "i .", "There is nothing to compare: no case has passed or failed on both sides."],
])("%s against %s", (baseline, candidate, sentence) => {
  expect(compareBatches(rows(baseline), rows(candidate)).sentence).toBe(sentence);
});

test.each([
  ["ab", "ab", "a, b"],
  ["ab", "a", "a"],
  ["a", "ab", "a, b against a"],
  ["ab", "ac", "a, c against b"],
  ["ab", "c", "c against a, c against b"],
])("the producers %s and then %s are compared as %s", (baseline, candidate, names) => {
  const side = (producers) =>
    [...producers].map((producer) => ({ ...rows("p")[0], producer, variant: null }));
  expect(pairColumns(side(baseline), side(candidate)).map(pairName).join(", ")).toBe(names);
});

test.each([
  ["a1 a2", "a1 a2", "a [1], a [2]"],
  ["a b", "a1 b1", "a [1] against a, b [1] against b"],
  ["a1 a2", "b1 b2", "b [1] against a [1], b [2] against a [2]"],
  ["a1 a2", "a1 b1", "a [1], b [1] against a [1]"],
  ["a1 a2 b1", "a1 a3", "a [1], a [3] against a [2]"],
])("the columns %s and then %s are compared as %s", (baseline, candidate, names) => {
  const side = (columns) =>
    columns.split(" ").map(([producer, variant = null]) => ({ ...rows("p")[0], producer, variant }));
  expect(pairColumns(side(baseline), side(candidate)).map(pairName).join(", ")).toBe(names);
});

test("scores are compared only on one scale", () => {
  const side = (base, scale) => rows("p ".repeat(8), (index) => base + (index % 2) / 2, scale);
  expect(compareBatches(side(8, "a"), side(9, "a")).sentence).toContain(
    "but it scores clearly higher (9.25 against 8.25)",
  );
  expect(compareBatches(side(8, "a"), side(9, "b"))).toMatchObject({
    score: null,
    sameJudging: false,
    sentence: expect.stringContaining("not judged alike"),
  });
});

test("of two equal models with repeats, at most one comparison in twenty finds a difference", () => {
  let seed = 7;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const results = Array.from({ length: 400 }, () => {
    const ease = Array.from({ length: 30 }, random);
    const draw = () =>
      rows(ease.map((chance) => [1, 2, 3].map(() => (random() < chance ? "p" : "f")).join("")).join(" "));
    return compareBatches(draw(), draw()).passRate;
  });
  expect(results.filter(({ direction }) => direction !== "unclear").length).toBeLessThanOrEqual(20);
  const covering = results.filter(({ difference: { low, high } }) => low <= 0 && high >= 0);
  expect(covering.length).toBeGreaterThanOrEqual(372);
});
