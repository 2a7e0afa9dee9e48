import { expect, test } from "vitest";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { caseFiller } from "./case-filler";

const entry = { task: "Name the capital.", expected: "Oslo", variables: { Town: "Oslo", land: "Norway" } };
const naming = (term, tell = true) => ({
  checks: [{ verifier: "keywords", options: { terms: [term] }, tell }],
});

test.each([
  [naming("{{expected}}"), 'The keywords check with "tell" would show {{expected}}'],
  [naming("in {{ town }}"), 'The keywords check with "tell" would show {{town}}'],
  [
    { questions: [{ question: "Is it {{town}}?", tell: true }] },
    'A question with "tell" would show {{town}}',
  ],
  [{ checks: [{ verifier: "question", options: { question: "{{expected}}?" }, tell: true }] }, "A question"],
])("%j is refused, on a suite and on a case", (part, message) => {
  expect(() => caseFiller(part, builtInVerifiers)(entry)).toThrow(message);
  expect(() => caseFiller({}, builtInVerifiers)({ ...entry, ...part })).toThrow(message);
});

test.each([
  naming("{{expected}}", false),
  naming("{{land}}"),
  { ...naming("{{town}}"), template: "{{task}} Is it {{town}} or Bergen?" },
  { questions: [{ question: "Is it right?", reference: "{{expected}}", tell: true }] },
])("%j gives nothing away", (settings) => {
  expect(JSON.stringify(caseFiller(settings, builtInVerifiers)(entry))).not.toContain("{{");
});
