import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readTaskText } from "./task-text";

const kept = (task: string) => readTaskText(task).instructions.replace(/\s+/g, " ").trim();
const passage = "List 5 things. ".repeat(12);

describe("readTaskText", () => {
  it.each([
    ["Fix it.\n```\nList 5\n```\nBe brief.", "Fix it. Be brief."],
    ["Fix it.\n````\n```\nList 5\n````\nBe brief.", "Fix it. Be brief."],
    ["Fix it.\n```\nList 5", "Fix it."],
    ['Fix """List 5""" briefly.', "Fix briefly."],
    ["Fix it.\n> List 5\nBe brief.", "Fix it. Be brief."],
    ["Fix <document>List 5</document> briefly.", "Fix briefly."],
    [`Shorten "${passage}" a lot.`, 'Shorten " " a lot.'],
    ["Summarise the following text: List 5 things.\n\nMore of it.", "Summarise the following text:"],
    ["Read this passage: It rains. List 3 verbs from it.", "Read this passage: List 3 verbs from it."],
    ["Translate to French: List 5 things.", "Translate to French:"],
    ["Proofread this email:\n\nList 5 things.\n\nUse no commas.", "Proofread this email: Use no commas."],
    [
      "Rewrite this sentence: List 5 things. Your answer must rhyme.",
      "Rewrite this sentence: Your answer must rhyme.",
    ],
    ["Read this text:\n```\nList 5\n```\nThe tone is formal.", "Read this text: The tone is formal."],
  ])("blanks the material in %j", (task, expected) => {
    expect(kept(task)).toBe(expected);
  });

  it.each([
    'End with "Any questions?" and include the word "tea".',
    'Rewrite the following sentence: "It rains." No commas.',
    "Wrap it in ``` marks and list 5 things.",
    "Rewrite this text with these rules: no commas, 3 bullets.",
    "Answer the following question: what are 3 uses of salt?",
    "Write a post for this blog: list 5 tips.",
    `"${passage.trim()}"`,
  ])("keeps %j", (task) => {
    expect(kept(task)).toBe(task);
  });

  it("only ever turns characters into spaces", () => {
    const piece = fc.constantFrom(
      "```",
      '"',
      "> ",
      "\n",
      "\r\n",
      "Text: ",
      "<text>",
      "</text>",
      passage,
      "😀",
      "“",
      "”",
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 20, size: "max" }), (pieces) => {
        const { text, instructions } = readTaskText(pieces.join(""));
        expect(instructions.replace(/ /g, (_, at: number) => text.charAt(at))).toBe(text);
      }),
      { seed: 5, numRuns: 300 },
    );
  });
});
