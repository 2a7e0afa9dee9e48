import { describe, expect, test } from "vitest";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { makePlan } from "./make-plan";

/** "#" stands for the thing counted. */
const relations: [words: string, min: number | undefined, max: number | undefined][] = [
  ["at least 3 #", 3, undefined],
  [">= 3 #", 3, undefined],
  [">=3 #", 3, undefined],
  ["≥ 3 #", 3, undefined],
  ["> 3 #", 4, undefined],
  ["no fewer than three #", 3, undefined],
  ["a minimum of 3 #", 3, undefined],
  ["3+ #", 3, undefined],
  ["3 or more #", 3, undefined],
  ["3 # or more", 3, undefined],
  ["3 # minimum", 3, undefined],
  ["3 # at the very least", 3, undefined],
  ["<= 3 #", undefined, 3],
  ["< 3 #", undefined, 2],
  ["less than or equal to 3 #", undefined, 3],
  ["no more than 3 #", undefined, 3],
  ["3 # tops", undefined, 3],
  ["3 #, tops", undefined, 3],
  ["3 # max", undefined, 3],
  ["3 # or fewer", undefined, 3],
  ["3 # at most", undefined, 3],
  ["3-5 #", 3, 5],
  ["from 3 to 5 #", 3, 5],
  ["between three and five #", 3, 5],
  ["at least 3 and at most 5 #", 3, 5],
  ["at least 3 # but no more than 5", 3, 5],
  ["4 ± 1 #", 3, 5],
  ["3 #, no more, no less", 3, 3],
];

describe.each([
  ["item-count", "Give", "tips"],
  ["length", "Describe a farm in", "sentences"],
  ["marks", "Describe a farm. Use", "hashtags"],
  ["characters", "Describe a farm. Use", "commas"],
])("%s", (verifier, order, noun) => {
  test.each(relations)("reads all of %j", (pattern, min, max) => {
    const words = pattern.replace("#", noun);
    const { checks } = makePlan({ task: `${order} ${words}.` }, builtInVerifiers);
    const read = checks.flatMap(({ verifier, options, source }) =>
      source ? [[verifier, options.min, options.max, source.text]] : [],
    );
    // No items at all do not answer a request for some.
    expect(read).toEqual([[verifier, min ?? (verifier === "item-count" ? 1 : undefined), max, words]]);
  });
});

test.each([
  ["List 5 tips, max two sentences each.", ["5 tips", "max two sentences each"]],
  ["List 5 tips, limit jargon.", ["5 tips"]],
  ["Give 3 tips + examples.", ["3 tips"]],
  ["List 3 ways to style crop tops.", ["3 ways"]],
  ["Give 3 tips for sleep, tops.", ["3 tips for sleep, tops"]],
  ["Give 5 tips, each under 20 words.", ["5 tips", "each under 20 words"]],
  ["Describe a farm. Do not exceed 50 words.", ["Do not exceed 50 words"]],
  ["Describe a farm. Limit your answer to 50 words.", ["Limit your answer to 50 words"]],
])("in %j the words read are %j", (task, words) => {
  expect(makePlan({ task }, builtInVerifiers).checks.flatMap(({ source }) => source?.text ?? [])).toEqual(
    words,
  );
});
