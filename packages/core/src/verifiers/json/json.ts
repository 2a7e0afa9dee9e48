import type { Document } from "../../text/document";
import { tightFence } from "../../text/fence";
import { excerpt } from "../../text/format";
import { trimRange } from "../../text/match-ranges";
import { everyBlock } from "../../text/prose";
import type { Range } from "../../text/range";
import { wholeForm } from "../proposable";
import { findSyntaxError } from "../syntax/find-syntax-error";
import type { Observation, Verifier } from "../verifier";
import { compileSchema } from "./compile-schema";
import { type JsonOptions, jsonOptions } from "./json-options";
import { looseObjects, wholeValue } from "./json-values";
import { readJson, unreadShapes } from "./read-json";

export const json: Verifier<JsonOptions> = {
  id: "json",
  title: "JSON",
  summary: "Requires valid JSON, and that it follows a JSON Schema if one is given.",
  options: jsonOptions,
  read: readJson,
  readsJson: true,
  exact: true,
  proposals: [
    {
      name: "json",
      from: "json",
      hint: wholeForm,
      needs: ["json"],
      excludes: ["ban"],
      besideMarks: true,
      options: () => ({}),
    },
  ],
  covers: (options) => json.describe(options).replace("schema", "schema, keys, fields"),
  unread: unreadShapes,
  slow: ({ parse }) => parse === "loose",
  describe: ({ alone, type, items, schema, parse }) => {
    if (parse)
      return `${parse === "loose" ? "a text with a JSON object" : "valid JSON"}${schema ? " that follows the schema" : ""}`;
    const form = type && type !== "any" ? `a JSON ${type}` : schema ? "JSON" : "valid JSON";
    return `${form}${items ? ` of ${items}s` : ""}${schema ? " that follows the schema" : ""}${alone ? " and nothing else" : ""}`;
  },
  verify: async ({ deliverable, task }, options) => ({
    findings: [
      await (options.parse ? observeValues(deliverable.text, options) : observe(deliverable, options, task)),
    ],
  }),
};

async function observeValues(text: string, options: JsonOptions): Promise<Observation> {
  const { parse, schema } = options;
  const values = parse === "loose" ? await looseObjects(text) : wholeValue(text);
  const faults = values.map((source) => (schema ? compileSchema(schema)(source) : null));
  const holds = faults.includes(null);
  const [fault] = holds ? [] : faults;
  const none = parse === "loose" ? "no JSON object" : "text that is not JSON";
  const measured = holds ? "valid JSON" : fault ? "JSON that breaks the schema" : none;
  const detail = fault
    ? ` (${excerpt(`${fault.instancePath || "the top level"} ${fault.message}`, 160)})`
    : "";
  const message = `Asked for ${json.describe(options)}, gave ${measured}${detail}`;
  return {
    status: holds ? "passed" : "failed",
    expected: schema ?? "JSON",
    observed: measured,
    measured,
    message,
  };
}

async function observe(document: Document, options: JsonOptions, task: string): Promise<Observation> {
  const { text } = document;
  const whole = trimRange(text, [0, text.length]);
  const asked = `Asked for ${json.describe(options)}`;
  const expected = options.schema ?? "JSON";
  const failed = (measured: string, detail: string, range: Range, repair: string): Observation => {
    const message = `${asked}, gave ${measured}${detail && ` (${excerpt(detail, 160)})`}`;
    return { status: "failed", expected, observed: measured, measured, message, range, repair };
  };
  const found = parses(text.slice(...whole)) ? { outer: whole, inner: whole } : locateJson(document);
  if (!found) return failed("no JSON", "", whole, "Give the answer as valid JSON.");

  const { outer, inner } = found;
  const source = text.slice(...inner);
  const problem = await findSyntaxError("json", source);
  if (problem) {
    const at = inner[0] + problem.offset;
    const repair = `The JSON does not parse: ${problem.message}, at "${excerpt(text.slice(at, at + 60), 40)}". Correct it.`;
    return failed("invalid JSON", problem.message, [at, Math.min(at + 1, text.length)], repair);
  }
  if (options.alone && (outer[0] > whole[0] || outer[1] < whole[1])) {
    const extra = trimRange(text, outer[0] > whole[0] ? [whole[0], outer[0]] : [outer[1], whole[1]]);
    return failed("text around the JSON", "", extra, "Give the JSON alone, with no text before or after it.");
  }
  if (!options.fence && outer[0] < inner[0]) {
    return failed("JSON in a code fence", "", outer, "Give the JSON without a code fence.");
  }
  const given = typeOf(source);
  // A quoted "Sorry, no data" parses, and is not what anybody means by JSON.
  const wanted = options.type ? [options.type] : options.schema ? ["any"] : ["object", "array"];
  if (!wanted.includes("any") && !wanted.includes(given)) {
    const measured = wanted.length > 1 ? `a bare ${given}` : `a JSON ${given}`;
    return failed(measured, "", inner, `Give a JSON ${wanted.join(" or ")} at the top level.`);
  }
  const { items } = options;
  if (items && given === "array" && compileSchema({ type: "array", items: { type: items } })(source))
    return failed(`an array with an item that is no ${items}`, "", inner, `Give an array of ${items}s.`);
  const fault = options.schema && compileSchema(options.schema)(source);
  if (fault) {
    const { instancePath, message, params } = fault;
    const extra = params?.additionalProperty ? `: ${params.additionalProperty}` : "";
    const detail = `${instancePath || "the top level"} ${message}${extra}`;
    return failed(
      "JSON that breaks the schema",
      detail,
      inner,
      `Follow the schema: ${excerpt(detail, 300)}.`,
    );
  }
  // Whether there was nothing to report, code cannot tell.
  if (!options.schema && /^[[{]\s*[\]}]$/.test(source) && !/\bempty\b|\{\}|(?<!\w)\[\]/i.test(task)) {
    const measured = `an empty ${given}`;
    const message = `${asked}, gave ${measured}`;
    return { status: "warning", hollow: true, expected, observed: measured, measured, message, range: inner };
  }
  const measured = "valid JSON";
  return {
    status: "passed",
    expected,
    observed: measured,
    measured,
    message: `${asked}, gave that`,
    range: inner,
  };
}

function typeOf(source: string): string {
  const value: unknown = JSON.parse(source);
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

function parses(source: string): boolean {
  try {
    JSON.parse(source);
    return true;
  } catch {
    return false;
  }
}

/** The first fence that is meant as JSON, or else the stretch from the first bracket to the last. */
export function locateJson({ text, blocks }: Document): { outer: Range; inner: Range } | null {
  const tight = tightFence(text);
  if (tight) return tight;
  const fence = everyBlock(blocks).find(
    ({ language, text: content }) =>
      language?.startsWith("json") || (language === "" && /^\s*[[{]/.test(content)),
  );
  if (fence) {
    const outer = trimRange(text, fence.range);
    const lines = text.slice(...outer);
    const closing = /(?:```|~~~)$/.test(lines) ? lines.search(/(?<![`~])[`~]+$/) : lines.length;
    const opening = Math.min(closing, lines.search(/[\r\n]|$/));
    return { outer, inner: trimRange(text, [outer[0] + opening, outer[0] + closing]) };
  }
  const start = text.search(/\{|\[\s{0,200}(?:["[\]{]|-?\d[\d.]{0,20}\s{0,9},)/);
  if (start < 0) return null;
  const last = text.lastIndexOf(text[start] === "{" ? "}" : "]");
  const range: Range = [start, last > start ? last + 1 : text.length];
  const isInlineCode = text[start - 1] === "`" && text[range[1]] === "`";
  return { outer: isInlineCode ? [start - 1, range[1] + 1] : range, inner: range };
}
