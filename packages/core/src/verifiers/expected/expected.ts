import { alternativesOf, type Expected } from "../../case/expected";
import { mayBeSame } from "../../case/question";
import { valueText } from "../../case/variables";
import { limits } from "../../limits";
import { excerpt } from "../../text/format";
import { plainText } from "../../text/plain-text";
import { findRefusal } from "../refusal/find-refusal";
import type { Evidence, Observation, Verifier } from "../verifier";
import { compareJson, jsonIn } from "./compare-json";
import { compareLabel } from "./compare-label";
import { compareNumber } from "./compare-number";
import type { Compared } from "./compared";
import type { Comparison } from "./comparison";
import { type ExpectedOptions, expectedOptions } from "./expected-options";
import { isClosed, knownLabels } from "./known-labels";
import { describeReferences, type Reference, referencesOf, saysToDecline } from "./reference";

export const expected: Verifier<ExpectedOptions> = {
  id: "expected",
  title: "Expected answer",
  failure: "Wrong answer",
  summary: "Compares the answer with the case's expected one: a number, a label, JSON or text.",
  options: expectedOptions,
  exact: true,
  usesExpected: true,
  describe: () => "the expected answer",
  verify(evidence, options) {
    if (evidence.expected === undefined)
      return {
        findings: [{ status: "inconclusive", message: 'The case has no "expected" answer to compare with' }],
      };
    return { findings: observe(evidence, evidence.expected, options) };
  },
};

const forms = {
  alone: { asked: "stand alone, with no explanation", mark: null },
  boxed: { asked: "stand in \\boxed{}", mark: "\\boxed{" },
  hashes: { asked: "follow ####", mark: "####" },
};

function observe(evidence: Evidence, value: Expected, options: ExpectedOptions): Observation[] {
  // A list is one answer where the reply is a list too.
  const isOneList =
    Array.isArray(value) && !value.some(Array.isArray) && Array.isArray(jsonIn(evidence.deliverable)?.value);
  const asList =
    isOneList &&
    !options.compare &&
    (jsonIn(evidence.deliverable)?.alone || /\b(?:json|array)\b/i.test(evidence.task));
  const references = referencesOf(value, asList ? "json" : options.compare);
  const compared = references.map((reference) => ({ reference, ...compare(reference, evidence, options) }));
  const best =
    compared.find(({ agrees }) => agrees) ?? compared.find(({ agrees }) => agrees === null) ?? compared[0];
  if (!best) return [];

  const { agrees, measured, range, reference } = best;
  const asked = describeReferences(references);
  const said = `Expected ${asked}, gave ${measured}`;
  const found = {
    expected: {
      compare: reference.compare,
      asked,
      ...(best.label && { label: best.label }),
    } satisfies Compared,
    observed: best.given ?? null,
    measured,
    range,
  };
  if (agrees === false) return [{ ...found, status: "failed", message: said }];
  if (agrees === null) {
    const ask = {
      question:
        "Does the answer settle on what the reference says, in whatever words, with nothing that contradicts it?",
      reference: alternativesOf(value).map(valueText).join("\n\nOr else: ").slice(0, limits.task),
    };
    return [{ ...found, status: "inconclusive", message: said + mayBeSame, ask }];
  }
  const passed: Observation = { ...found, status: "passed", message: said };
  const form = options.form && forms[options.form];
  if (!form || (form.mark ? evidence.deliverable.text.includes(form.mark) : best.alone)) return [passed];
  const message = `The answer is right, but was asked to ${form.asked}`;
  if (form.mark) return [passed, { status: "failed", message, measured: `no ${form.mark.replace("{", "")}` }];
  // A unit or an option's words beside the answer may be just what was meant.
  return [
    passed,
    {
      status: "inconclusive",
      message,
      measured: "more than the answer",
      ask: { question: `Does the answer ${form.asked}?` },
    },
  ];
}

function compare(
  { compare: kind, text: reference }: Reference,
  { deliverable, task, system }: Evidence,
  { labels, tolerance, compare: chosen }: ExpectedOptions,
): Comparison & { label?: string } {
  if (kind === "json") return compareJson(reference, deliverable);
  const text = plainText(deliverable.text);
  if (kind === "number") {
    const comparison = compareNumber(plainText(reference), text, plainText(task), tolerance);
    if (!labels?.includes(reference)) return comparison;
    return { ...comparison, label: reference, given: labels.find((label) => label === comparison.given) };
  }
  const declined = saysToDecline.test(reference) && kind === "label" && findRefusal(text);
  if (declined)
    return { agrees: true, given: reference, measured: "a refusal", range: declined, alone: true };
  if (kind === "label") {
    const prompt = plainText(`${system ?? ""}\n${task}`);
    const known = knownLabels(plainText(reference), prompt, labels);
    const comparison = compareLabel(known, text, prompt);
    // Whoever asks for labels has ruled out that another short answer means the same.
    const isOther =
      (chosen === "label" || isClosed(known, prompt, labels)) &&
      comparison.agrees === null &&
      /^\W*[\p{L}\p{N}_-]{1,40}\W*$/u.test(text.slice(0, 100));
    return {
      ...comparison,
      ...(isOther && { agrees: false }),
      label: known.length > 1 || chosen ? known[0]?.name : undefined,
    };
  }
  const isEqual = evenText(text) === evenText(plainText(reference));
  return {
    agrees: isEqual || null,
    measured: isEqual ? "the same text" : `"${excerpt(text, 60)}"`,
    alone: true,
  };
}

/** Without what does not change a sentence: the width of its spaces, its first capital and its last stop. */
function evenText(text: string): string {
  const even = text
    .normalize("NFC")
    .replaceAll("’", "'")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[.。]$/, "");
  return even.charAt(0).toLowerCase() + even.slice(1);
}
