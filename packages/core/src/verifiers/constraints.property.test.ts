import fc from "fast-check";
import { expect, test } from "vitest";
import { makePlan } from "../planner/make-plan";
import { checkOutput } from "../testing/check-output";
import { parseDocument } from "../text/document";
import { lengthUnits, measureLength } from "../text/measure-length";
import { builtInVerifiers } from "./built-in-verifiers";

const settings = { seed: 20_240_229, numRuns: 150 };

const checks = [
  ...lengthUnits.map((unit) => ({ verifier: "length", options: { unit, max: 5 } })),
  ...["title", "highlight", "placeholder", "list", "markdown"].map((mark) => ({
    verifier: "marks",
    options: { mark },
  })),
  { verifier: "length", options: { max: 3, per: "item" } },
  { verifier: "parts", options: {} },
  { verifier: "keywords", options: { terms: ["high tide"] } },
  { verifier: "characters", options: { characters: "e", max: 3 } },
  { verifier: "letter-case", options: {} },
  { verifier: "start-end", options: { starts: "High tide", ends: "now." } },
  { verifier: "headings", options: { headings: ["Tides"] } },
  { verifier: "language", options: { language: "English" } },
  { verifier: "json", options: { alone: false } },
  { verifier: "regex", options: { pattern: "^#.*s$", multiline: true } },
  { verifier: "code", options: {} },
  { verifier: "citations", options: {} },
  { verifier: "refusal", options: {} },
];
const ids = new Set(checks.map(({ verifier }) => verifier));

const lines = (...pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 14 }).map((chosen) => chosen.join("\n"));
const outputs = lines(
  "",
  "",
  "# Tides",
  "High tide is *now*.",
  "Go now.",
  "1. Sit down",
  "  - [date]",
  "***",
  "> It was cold that year.",
  "```json",
  "```python",
  "```",
  '{"a": 1}',
  "x = (",
  "潮が満ちた。",
  "المد مرتفع؟",
  "Прилив 🌊",
  "I can't help with that.",
);
const tasks = lines(
  "Use at most 50 words.",
  "No commas.",
  'Include the word "salt" twice.',
  "Reply in German.",
  "Reply in lower case.",
  "Write 2 parts separated by ***.",
  'End with "Bye".',
  "Use these sections:\n- Aims\n- Risks",
  "Respond in JSON.",
  "Add a postscript.",
  "潮について書いて。",
  "Опиши прилив 🌊",
  "\nWrite a Python script.",
);
const variants = [(text: string) => text.replaceAll("\n", "\r\n"), (text: string) => `\uFEFF${text}`];

async function findingsOn(output: string) {
  const { findings } = await checkOutput({ task: "Do the work.", output, checks });
  return findings.filter(({ verifier }) => ids.has(verifier));
}

function demandsOf(task: string) {
  return makePlan({ task }, builtInVerifiers).checks.filter(
    ({ verifier, origin }) => ids.has(verifier) && origin === "task",
  );
}

test("CRLF and a byte-order mark change no finding", async () => {
  const summary = async (output: string) =>
    (await findingsOn(output)).map(({ verifier, status, observed }) => [
      verifier,
      status,
      typeof observed === "number" && observed,
    ]);
  await fc.assert(
    fc.asyncProperty(outputs, async (output) => {
      for (const vary of variants) expect(await summary(vary(output))).toEqual(await summary(output));
    }),
    settings,
  );
});

test("CRLF, a byte-order mark and a line in another script change no demand", () => {
  const asked = (task: string) => demandsOf(task).map(({ options }) => options);
  fc.assert(
    fc.property(tasks, (task) => {
      for (const vary of [...variants, (text: string) => `😀 こんにちは。\n${text}`])
        expect(asked(vary(task))).toEqual(asked(task));
    }),
    settings,
  );
});

test("whatever is read has valid options and a place in the task", () => {
  const words =
    `use at least no not the word words letter 0 3 five to "x" "" : , . each sentences times end with in
    sections highlight * separated by *** commas caps all hashtags repeat first request paragraph under`.split(
      /\s+/,
    );
  const jumble = fc
    .array(fc.constantFrom(...words), { minLength: 4, maxLength: 30, size: "max" })
    .map((chosen) => chosen.join(" "));
  fc.assert(
    fc.property(fc.oneof(tasks, jumble), (task) => {
      for (const { verifier, options, source } of demandsOf(task)) {
        expect(builtInVerifiers.find(({ id }) => id === verifier)?.options.parse(options)).toEqual(options);
        expect(source?.range[0]).toBeGreaterThanOrEqual(0);
        expect(source?.range[1]).toBeLessThanOrEqual(task.length);
      }
    }),
    { ...settings, numRuns: 800 },
  );
});

test("no text, long line or deep nesting breaks a verifier or puts a finding outside the text", async () => {
  const repeated = fc
    .tuple(
      fc.constantFrom("a", "word ", "> ", "- ", "[", "{", "*", '"', ". ", "潮"),
      fc.integer({ min: 1, max: 20_000 }),
    )
    .map(([piece, times]) => piece.repeat(times));
  await fc.assert(
    fc.asyncProperty(fc.oneof(outputs, repeated, fc.string({ unit: "binary" })), async (output) => {
      for (const { message, range } of await findingsOn(output)) {
        expect(message).not.toContain("the verifier broke");
        const [start, end] = range ?? [0, 0];
        expect(0 <= start && start <= end && end <= output.length).toBe(true);
      }
    }),
    settings,
  );
});

test("words are counted alike in every script", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom("tide", "прилив", "ज्वार", "المد", "潮", "été")), (words) => {
      expect(measureLength(parseDocument(words.join(" ")), "words")).toBe(words.length);
    }),
    settings,
  );
});
