import { z } from "zod";
import { weightSchema } from "../../case/check-modifiers";
import { valueText } from "../../case/variables";
import { fieldsOf, parsed } from "../../parse/loose-json";
import { parseInput } from "../../parse/parse-input";
import type { GivenCheck } from "../../suites/fill-check";
import { elsewhere } from "../../verifiers/elsewhere/elsewhere";
import { sourcedQuestionId } from "../../verifiers/question/question";
import { Entry } from "./entry";
import { requireCode } from "./read-providers";
import { fileName, isFile, type Reading, type Values } from "./reading";

interface Given {
  at: Entry;
  /** Rendered, and loaded from its file. */
  value: unknown;
  threshold: number | undefined;
  vars: Values;
  hasTestTransform: boolean;
  embedder(): Promise<string>;
}

type Made = Pick<GivenCheck, "verifier" | "options">;
type Maker = (given: Given) => Made | Promise<Made>;

const text = ({ at, value }: Given): string =>
  (typeof value === "string" && value !== "") || typeof value === "number"
    ? `${value}`
    : at.refuse('The assertion needs a text as its "value", which must not be empty once it is rendered.');

const limit = ({ at, threshold }: Given): number =>
  threshold ?? at.refuse('The assertion needs a "threshold".');

/** A list, or a text that commas divide, where an item in quotes may hold some. */
function terms(given: Given): string[] {
  if (Array.isArray(given.value)) return given.value.map(String);
  return [...text(given).matchAll(/"((?:\\.|""|[^"\\])*)"|[^,\s][^,]*/gs)].map(
    ([plain, quoted]) => quoted?.replace(/\\(["\\])|"(")/g, "$1$2") ?? plain.trim(),
  );
}

const containing = (prefix: string, casing: Values): [string, Maker][] => [
  [prefix, (given) => ({ verifier: "text", options: { contains: [text(given)], ...casing } })],
  [`${prefix}-all`, (given) => ({ verifier: "text", options: { contains: terms(given), ...casing } })],
  [
    `${prefix}-any`,
    (given) => ({ verifier: "text", options: { contains: terms(given), any: true, ...casing } }),
  ],
];

const parsing =
  (parse: string): Maker =>
  ({ at, value }) => {
    const schema = typeof value === "string" ? Entry.parse(value, `${at.place}, the schema`).value : value;
    return { verifier: "json", options: { parse, ...(schema ? { schema } : {}) } };
  };

const running =
  (verifier: string): Maker =>
  (given) => ({
    verifier,
    options: { code: text(given), threshold: given.threshold, config: given.at.get("config").json() },
  });

const asking = (options: Values): Made => ({ verifier: "question", options });

function faithfulness({ at, vars, threshold = 0.5, hasTestTransform }: Given): Made {
  const question =
    "Each statement in the draft follows from the sources. Score the share of its statements that do.";
  const code = at.get("contextTransform").as(z.string());
  if (code)
    return { verifier: sourcedQuestionId, options: { question, threshold, code, fromRaw: hasTestTransform } };
  if (!vars.context) at.refuse('context-faithfulness needs the variable "context", or a "contextTransform".');
  return asking({ question, threshold, sources: [vars.context].flat().map(valueText) });
}

const makers = new Map<string, Maker>([
  ...containing("contains", {}),
  ...containing("icontains", { ignoreCase: true }),
  ...Object.entries<Maker>({
    equals: ({ at, value }) => ({
      verifier: "text",
      options:
        typeof value === "object"
          ? { equalsJson: value }
          : { equals: `${value ?? at.refuse('The assertion needs a "value".')}` },
    }),
    "starts-with": (given) => ({ verifier: "text", options: { starts: text(given) } }),
    regex: (given) => ({ verifier: "regex", options: { pattern: text(given), javascript: true } }),
    "is-json": parsing("strict"),
    "contains-json": parsing("loose"),
    javascript: running("javascript"),
    python: running("python"),
    latency: (given) => ({ verifier: "latency", options: { maxMs: limit(given) } }),
    cost: (given) => ({ verifier: "cost", options: { maxUsd: limit(given) } }),
    similar: async (given) => ({
      verifier: "similar",
      options: {
        to: Array.isArray(given.value) ? given.value.map(String) : [text(given)],
        model: await given.embedder(),
        threshold: given.threshold,
      },
    }),
    "llm-rubric": ({ value, threshold }) => asking({ question: valueText(value), threshold }),
    factuality: (given) =>
      asking({
        question:
          "The draft agrees with the reference answer on the facts. It may say less or more, but nothing that contradicts it.",
        reference: text(given),
      }),
    "context-faithfulness": faithfulness,
  }),
]);

const aliases = new Map([
  ["model-graded-factuality", "factuality"],
  ["similar:cosine", "similar"],
]);

/** promptfoo's other types. In a CSV cell they must be refused, and not taken for a text to equal. */
const others =
  /^(?:answer-relevance|agent-rubric|bleu|classifier|contains-(?:html|sql|xml)|context-(?:recall|relevance)|conversation-relevance|finish-reason|g-eval|gleu|guardrails|is-(?:html|refusal|sql|xml|valid-[\w-]+)|levenshtein|meteor|model-graded-closedqa|moderation|perplexity(?:-score)?|pi|rouge-[nls]|ruby|search-rubric|skill-used|tool-call-f1|trace-[\w-]+|webhook|word-count)$/;

export function isAssertionType(type: string): boolean {
  return makers.has(aliases.get(type) ?? type) || others.test(type);
}

function typeOf(at: Entry): { type: string; not: boolean } {
  const written = `${at.get("type").value ?? ""}`;
  const type = written.replace(/^not-/, "");
  return { type: aliases.get(type) ?? type, not: type !== written };
}

export function isGraded(at: Entry): boolean {
  return ["llm-rubric", "factuality", "context-faithfulness"].includes(typeOf(at).type);
}

/** Refuses what is wrong with an assertion whatever its test's values are. */
export function vetAssertion(reading: Reading, at: Entry): Maker {
  const { type } = typeOf(at);
  const maker = makers.get(type);
  if (type && !maker) at.get("type").refuse(`The assertion "${at.get("type").value}" is not supported.`);
  const own =
    type === "javascript" || type === "python"
      ? ["config"]
      : type === "context-faithfulness"
        ? ["contextTransform"]
        : type === "llm-rubric"
          ? ["rubricPrompt"]
          : [];
  const known = ["type", "value", "threshold", "weight", "metric", "transform", "provider", ...own];
  if (at.isMap) reading.only(at, `${type ? `a ${type}` : "an"} assertion`, known, ["description", "name"]);
  const isWeighed = /^(?:javascript|python|latency|cost|similar|llm-rubric|context-faithfulness)$/.test(type);
  if (!isWeighed && at.get("threshold").isSet) reading.passOver("threshold", at.get("threshold"));
  for (const key of ["transform", "contextTransform"]) requireCode(reading, at.get(key));
  return maker ?? at.refuse('The assertion has no "type".');
}

/** A grader's own prompt as a question for the judge, which is shown the answer apart and has its own form of reply. */
async function rubricQuestion(reading: Reading, entry: Entry, values: Values): Promise<string> {
  const parts = [parsed(await reading.inline(entry))].flat();
  const template = parts.map((part) => valueText(fieldsOf(part).content ?? part)).join("\n\n");
  const instructions = reading.render(entry, template, { ...values, output: "(the draft)" });
  return `The draft passes when it is graded by these instructions. Leave aside the form of reply that they ask for.\n\n${instructions}`;
}

export async function readAssertion(
  reading: Reading,
  at: Entry,
  test: Pick<Given, "vars" | "hasTestTransform" | "embedder"> & { rubricPrompt: Entry },
): Promise<GivenCheck> {
  const maker = vetAssertion(reading, at);
  const { type, not } = typeOf(at);
  const weight = at.get("weight").as(weightSchema);
  const transform = at.get("transform").as(z.string());
  const isCode = type === "javascript" || type === "python";
  if (
    !reading.host.machine &&
    (isCode || transform || test.hasTestTransform || at.get("contextTransform").isSet)
  ) {
    reading.leaveOut(
      at,
      `The ${type} assertion`,
      `it ${isCode ? "runs code" : "needs a transform, which is code"}. Its cases cannot pass without it`,
    );
    return { verifier: elsewhere.id, options: { what: `the ${type} assertion` }, add: true, weight };
  }

  const entry = at.get("value");
  const load = async (value: unknown): Promise<unknown> => {
    if (typeof value !== "string") return value;
    if (value.startsWith("package:")) entry.refuse("package: is not supported.");
    if (!isFile(value)) return reading.render(entry, value, test.vars);
    if (isCode && fileName(value).isCode) return value;
    const loaded = await reading.inline(entry, value);
    return typeof loaded === "string" ? loaded.trim() : loaded;
  };
  const written = entry.json();
  let value = Array.isArray(written) ? await Promise.all(written.map(load)) : await load(written);
  const wording = at.get("rubricPrompt").isSet ? at.get("rubricPrompt") : test.rubricPrompt;
  if (wording.isSet && isGraded(at)) {
    if (type !== "llm-rubric") wording.refuse(`"rubricPrompt" is not supported for ${type}.`);
    value = await rubricQuestion(reading, wording, { ...test.vars, rubric: value });
  }
  const made = await maker({ at, value, threshold: at.get("threshold").as(z.number()), ...test });
  const options = Object.fromEntries(
    Object.entries(made.options ?? {}).filter(([, set]) => set !== undefined),
  );
  const verifier = reading.host.verifiers.find(({ id }) => id === made.verifier);
  if (verifier) parseInput(verifier.options, options, `${at.place}: The ${type} assertion is invalid`);
  return {
    ...{ verifier: made.verifier, options, raw: true },
    ...(not && { not }),
    ...(weight !== undefined && { weight }),
    ...(transform && { transform }),
  };
}
