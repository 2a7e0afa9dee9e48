import { expect, test } from "vitest";
import { InputError } from "../../input-error";
import { askedOf, findingOf } from "../../testing/try-verifier";

test.each<[string, string[]]>([
  ["Describe tides in at most 200 words.", ["at most 200 words"]],
  ["Describe tides in no more than fifty words.", ["at most 50 words"]],
  ["Describe tides. Do not exceed 1,200 words.", ["at most 1,200 words"]],
  ["Describe tides in no fewer than 80 words.", ["at least 80 words"]],
  ["Describe tides in between 100 and 150 words.", ["100 to 150 words"]],
  ["Write a 300-400 word note on tides.", ["300 to 400 words"]],
  ["Use at least 100 and at most 200 words.", ["100 to 200 words"]],
  ["Describe tides, 80 words max.", ["at most 80 words"]],
  ["Describe tides. Word limit: 90.", ["at most 90 words"]],
  ["The number of sentences in your reply should be in the range of 12 to 15.", ["12 to 15 sentences"]],
  ["Limit your answer to three sentences.", ["at most 3 sentences"]],
  ["Write a 500-word essay on tides.", ["about 500 words"]],
  ["Write a six-word story.", ["exactly 6 words"]],
  ["Write a post of under 280 characters.", ["at most 279 characters"]],
  ["Write an essay with 5 or more sentences on tides.", ["at least 5 sentences"]],
  ["Write a tide poem of 4 stanzas. The poem must be at least 90 words long.", ["at least 90 words"]],
  ["List tips. Keep each bullet under 12 words.", ["at most 11 words per bullet"]],
  ["Give 5 tips, each under 20 words.", ["at most 19 words per item"]],
  ["Give 5 tips. Keep each tip to 20 words.", ["at most 20 words per item"]],
  ["List 5 ideas and describe each in 20 words.", []],
  ["Use under 5 sentences (2 sentences if you can).", ["at most 4 sentences"]],
  ["Describe tides. No jargon, more than 200 words.", ["at least 201 words"]],
  ["Give me a list of 5 words.", []],
  ["Write a list of 50 words.", []],
  [
    "Write three paragraphs of at most 50 words each.",
    ["exactly 3 paragraphs", "at most 50 words per paragraph"],
  ],
  ["Write a note of 5 sections that is at least 400 words long.", ["at least 400 words"]],
  ["Write an essay on the function of the liver. Use at most 90 words.", ["at most 90 words"]],
  ["Summarize this 2,000-word report.", []],
  ["I wrote a 500-word essay. Is that enough?", []],
  ["Give me 5 words that rhyme with tide.", []],
  ["Write a story with 3 characters.", []],
  ["Write a function that cuts a string to at most 100 characters.", []],
  ["Write 5 tweets under 280 characters.", ["at most 279 characters"]],
  ["Write a post with a title of at most 8 words.", []],
  ["How do I write a 500-word essay?", []],
  ["Use at least 4 words in all capital letters.", []],
])("reads %j as %j", (task, asked) => {
  expect(askedOf("length", task)).toEqual(asked);
});

test.each<[object, string, string]>([
  [{ max: 3 }, "- one\n- two\n- three", "passed"],
  [{ max: 2 }, "1. well-known\n2. don't", "passed"],
  [{ min: 4 }, "one two three", "failed"],
  [{ min: 4, max: 4 }, "今日は晴", "passed"],
  [{ unit: "sentences", min: 2, max: 2 }, "Dr. Ng paid $3.50, i.e. too much. Why?", "passed"],
  [{ unit: "sentences", max: 2 }, "1. Sit down.\n2. Eat.", "passed"],
  [{ unit: "paragraphs", min: 2, max: 2 }, "# Tides\n\nOne.\n\n---\n\nTwo.", "passed"],
  [{ unit: "paragraphs", max: 1 }, "Dear Sam,\n\nThanks.\n\nKind regards,\nAl", "passed"],
  [{ unit: "characters", max: 3 }, "a\r\n😀", "passed"],
  [{ about: 10 }, "a b c d e f g h i", "passed"],
  [{ about: 10 }, "a b c d e f", "warning"],
  [{ about: 10 }, "a b", "failed"],
  [{ max: 2, per: "item" }, "Some short tips follow:\n\n1. Sit down\n2. Eat", "passed"],
  [{ max: 2, per: "item" }, "## Rest\nSit down.\n\n## Food\nEat well.", "passed"],
  [{ max: 2, per: "item" }, "## Rest\nSit down.\n\nStay.\n\n## Food\nEat well.", "failed"],
  [{ max: 2, per: "item" }, "Tip 1: Sit down\nTip 2: Eat well\n\nI hope that these help!", "passed"],
  [{ max: 2, per: "item" }, '["Sit down", "Eat well today"]', "failed"],
  [
    { max: 2, per: "item" },
    "## Rest\n- Sit down\n- Lie down\n## Food\n- Eat well\n- Drink tea",
    "inconclusive",
  ],
  [{ max: 2, per: "bullet" }, "## Rest\n- Sit down\n- Lie down\n## Food\n- Eat well\n- Drink tea", "passed"],
  [{ max: 2, per: "bullet" }, "- Sit down\n  for a while\n- Eat", "failed"],
  [{ min: 3, per: "section" }, "Section 1\n\nSit down now.\n\nSection 2\n\nEat well today.", "passed"],
  [{ max: 3, per: "stanza" }, "a b\nc\n\nd e\nf g", "failed"],
  [{ max: 2, per: "line" }, "a b\na b c", "failed"],
  [{ max: 2, per: "sentence" }, "***", "inconclusive"],
])("%j on %j is %s", async (options, output, status) => {
  expect((await findingOf("length", options, output)).status).toBe(status);
});

test("a failure says what is wrong, where, and what to change", async () => {
  const finding = await findingOf("length", { max: 2 }, "one two three four");
  expect(finding).toMatchObject({
    message: "Asked for at most 2 words, gave 4",
    at: "three four",
    repair: expect.any(String),
  });
});

test.each<object>([{}, { min: 3, max: 2 }, { max: 2, about: 2 }, { maximum: 2 }])(
  "rejects the options %j",
  async (options) => {
    await expect(findingOf("length", options, "text")).rejects.toThrow(InputError);
  },
);

test.each([
  [2, "passed"],
  [4, "inconclusive"],
  [7, "failed"],
])("a ceiling of 6 words for each or for all, with 3 items of %i, is %s", async (words, status) => {
  const output = `- ${"word ".repeat(words)}\n`.repeat(3);
  expect((await findingOf("length", { max: 6, orPerItem: true }, output)).status).toBe(status);
});
