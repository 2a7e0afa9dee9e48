import fc from "fast-check";
import { expect, test } from "vitest";
import { readRubric, writeRubric } from "../input/read-rubric";
import { expectInside, fuzzSettings, jumbleOf, mutationOf, unlessRefused } from "../testing/fuzz";
import { answerPieces } from "../testing/fuzz-grammar";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { computeScore } from "./compute-score";
import { quoteFinder } from "./quote-finder";
import { readJudgeReply } from "./read-judge-reply";
import { rubricSchema } from "./rubric";
import { withholdSelf } from "./withhold-self";

const rubric = rubricSchema.parse({
  id: "tone",
  criteria: [
    { id: "warm", question: "Is it warm?", anchors: { 0: "Cold" }, cap: { verifier: "file", max: 3 } },
  ],
  required: [{ id: "constructor", question: "Is it safe?" }],
});
const graded = JSON.stringify({
  warm: { quote: "Fig, plum … pear", reason: "It is {warm}.", score: 7 },
  constructor: { quote: "Here are 3", reason: "It is.", answer: "yes" },
});
const drafts = jumbleOf(answerPieces, "\n");

test("a judge's reply gives a problem, or a score from 0 to 10 with its quotes in the draft", () => {
  const replies = mutationOf([graded, `<think>{"warm": 1}</think>\n\`\`\`json\n${graded}\n\`\`\`\nDone {}`]);
  fc.assert(
    fc.property(replies, fc.constantFrom("finished", "length"), drafts, (text, stop, draft) => {
      const read = readJudgeReply({ text, stop }, rubric);
      if ("problem" in read) return void expect(read.problem).not.toContain("undefined");
      const score = computeScore({
        ...read,
        judge: "j",
        rubric,
        findings: [],
        texts: [{ path: null, text: draft }],
      });
      expect(score.composite >= 0 && score.composite <= 10).toBe(true);
      for (const { range } of [...score.criteria, ...score.required]) expectInside(range, draft);
    }),
    fuzzSettings(500),
  );
});

test("words copied from a draft are found in it", () => {
  fc.assert(
    fc.property(drafts, fc.nat(), fc.nat(5), (draft, from, more) => {
      const words = draft.split(" ");
      const quote = words.slice(from % words.length, (from % words.length) + more + 1).join(" ");
      const range = quoteFinder(draft)(quote);
      expectInside(range, draft);
      if (/[a-z]/i.test(quote)) expect(range).not.toBeNull();
    }),
    fuzzSettings(500),
  );
});

test("a producer of any name is kept from the judge", () => {
  fc.assert(
    fc.property(jumbleOf(["qwen", "3", ":8b", "gpt-4o", "/"], "", 6), (name) => {
      expect(withholdSelf(`I am p/${name}`, `p/${name}`)).not.toContain("I am p/");
    }),
    fuzzSettings(20),
  );
});

test("a rubric file is refused, or is read as a rubric that can be written and read again", async () => {
  await fc.assert(
    fc.asyncProperty(mutationOf([writeRubric(rubric), JSON.stringify(rubric)]), async (text) => {
      const read = await unlessRefused(() => readRubric(text, "rubric", builtInVerifiers));
      if (read) expect(readRubric(writeRubric(read), "rubric", builtInVerifiers)).toEqual(read);
    }),
    fuzzSettings(200),
  );
});
