import type { Case } from "../case/case";
import type { Check, Passage } from "../case/plan";
import { sentenceAfter, sentenceBefore } from "../text/sentence-around";
import { oneOf, phrase } from "../text/word-list";
import type { ExpectedOptions } from "../verifiers/expected/expected-options";
import { referencesOf } from "../verifiers/expected/reference";
import type { Registry } from "../verifiers/verifier";
import { isEnglish } from "./is-english";
import { isOrder } from "./is-request";

type GivenChecks = NonNullable<Case["checks"]>;

export interface ReferenceInput extends Pick<Case, "task" | "system" | "checks" | "expected"> {
  /** Those of the suite's other cases. */
  labels?: string[];
}

const value = `(?:the |a |your |one |single |final |correct )*${oneOf("answer, label, number, letter, category, class, word, name, result, value, option, sentiment, intent, digits?")}(?: name| letter)?`;
const gives = oneOf("answer, reply, respond, give, return, output, print, provide, write, state");
const forms: [NonNullable<ExpectedOptions["form"]>, RegExp][] = [
  ["boxed", /^(?:\S+ ){1,10}\$?\\boxed(?:\{[^{}]{0,20}\})?\$?$/],
  ["hashes", /^(?:\S+ ){1,12}["'`]?####(?: ?\S{1,20}){0,2}$/],
  // "Answer with only the label", "Give the letter only", "Do not explain"
  [
    "alone",
    phrase`^(?:please )?(?:(?:only|just) )?(?:${gives} )?(?:with )?(?:(?:only|just|nothing but) (?:with )?${value}|${value},? (?:only|alone|and nothing else))$`,
  ],
  [
    "alone",
    phrase`^(?:(?:only|just) ${gives} (?:with )?${value}|(?:do not|don't) explain|no explanations?|nothing else)$`,
  ],
];
/** "Answer yes or no", "Reply with exactly one of: a, b", "Round to two decimal places" */
const shapesValue = phrase`^(?:please )?(?:${gives} (?:with )?(?:either )?(?:\S+,? ){1,12}or \S+$|${gives} (?:with )?${value}$|round )|\bone of\b(?: the(?:se| following))?(?: \w+)?:`;
/** The work itself, whose result the reference is. */
const solves = phrase`(?:^\W{0,4}|, )(?:please )?${oneOf("calculate, compute, solve, find, determine, evaluate, convert, count, classify, categori[sz]e, label, choose, pick, select, decide, identify, route, extract, translate, sort, how (?:many|much)")}\b`;
const ofAnswer = phrase`\b${oneOf("answers?, repl(?:y|ies), responses?, output, please, you, your, explain\\w*, show, cite")}\b|^\W{0,4}${oneOf("it, every, no, only, never, always, in, with, without")} (?!\S+ (?:\S+ ){0,12}\S*\d)`;

/** What a demand is to a reference: a fact of the problem, the problem itself, or neither. */
function roleOf(
  { text, range, system }: Passage,
  input: ReferenceInput,
  isNumber: boolean,
): "fact" | "problem" | null {
  const prompt = (system ? input.system : input.task) ?? "";
  const sentence = sentenceBefore(prompt, range[0]) + sentenceAfter(prompt, range[0]);
  const asks = /^[^.!\n]{0,400}[?？]/.test(prompt.slice(range[0], range[1] + 400).replace(/\.(?=\d)/g, ""));
  if (shapesValue.test(text)) return "problem";
  if (!/\p{L}{2}/u.test(text)) return "fact";
  const isWhole = sentence.trim().length - text.length < 4;
  if (isEnglish(sentence) === false)
    return system
      ? null
      : asks
        ? "problem"
        : isNumber && /\d/.test(text) && /[?？]/.test(prompt.slice(range[1]))
          ? "fact"
          : null;
  if (ofAnswer.test(text) && !solves.test(text)) return null;
  if (solves.test(text) || (asks && isWhole)) return "problem";
  return isNumber &&
    !system &&
    !asks &&
    !isOrder(sentence) &&
    !/\b(?:answers?|repl(?:y|ies)|responses?)\b/i.test(sentence)
    ? "fact"
    : null;
}

/**
 * What a case's expected answer does to its plan. It adds a test, which covers the problem as it is put and leaves
 * other demands on the answer open. In a problem whose answer is a number, "at least 42 points" asks for no list.
 */
export function underReference(
  input: ReferenceInput,
  reading: { checks: Check[]; unread: Passage[] },
  verifiers: Registry,
): { given: GivenChecks; read: Check[]; covered: Passage[] } {
  const given = input.checks ?? [];
  const id = verifiers.find(({ usesExpected }) => usesExpected)?.id;
  const own = given.filter(({ verifier }) => verifier === id);
  const isOff = own.length > 0 && own.every(({ enabled }) => enabled === false);
  if (id === undefined || input.expected === null || input.expected === undefined || isOff)
    return { given, read: reading.checks, covered: [] };

  const references = referencesOf(input.expected);
  const kinds = references.map(({ compare }) => compare);
  const isNumber = kinds.every((kind) => kind === "number");
  const formOf = ({ text }: Passage): ExpectedOptions["form"] =>
    kinds.includes("text") ? undefined : forms.find(([, pattern]) => pattern.test(text))?.[0];
  const asksBox =
    !kinds.includes("text") &&
    /\banswer (?:in|within|inside) \$?\\boxed/.test(`${input.system} ${input.task}`);
  const form = asksBox ? "boxed" : reading.unread.map(formOf).find(Boolean);
  const labels = references.some(({ compare, text }) => compare === "label" || input.labels?.includes(text))
    ? input.labels
    : undefined;
  const defaults = { ...(labels && { labels }), ...(form && { form }) };
  const tests = (own.length > 0 ? own : [{ verifier: id }]).map((check: GivenChecks[number]) => ({
    ...check,
    options: { ...defaults, ...check.options },
    tell: false,
  }));
  return {
    given: [...given.filter((check) => !own.includes(check)), ...tests],
    read: reading.checks.filter(({ source }) => !source || roleOf(source, input, isNumber) !== "fact"),
    covered: reading.unread.filter((demand) =>
      formOf(demand) ? formOf(demand) === form : roleOf(demand, input, isNumber) !== null,
    ),
  };
}
