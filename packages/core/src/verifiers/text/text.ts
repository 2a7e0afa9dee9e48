import { z } from "zod";
import { limits } from "../../limits";
import { excerpt, listOf } from "../../text/format";
import type { Range } from "../../text/range";
import type { Verifier } from "../verifier";

const literal = z.string().max(limits.task);

const options = z
  .strictObject({
    contains: z
      .array(literal.min(1))
      .min(1)
      .max(1000)
      .optional()
      .meta({ title: "Contains", description: "Each must be somewhere in the text, even inside a word." }),
    any: z.boolean().optional().meta({ title: "Any one", description: "One of those is enough." }),
    starts: literal.min(1).optional().meta({ title: "Starts with", description: "The first characters." }),
    equals: literal.optional().meta({ title: "Equals", description: "The whole text." }),
    equalsJson: z
      .unknown()
      .optional()
      .meta({ title: "Equals JSON", description: "The whole text is this value, with keys in any order." }),
    ignoreCase: z
      .boolean()
      .optional()
      .meta({ title: "Ignore case", description: "Capitals match small letters." }),
  })
  .refine(
    ({ contains, starts, equals, equalsJson }) =>
      [contains, starts, equals, equalsJson].filter((given) => given !== undefined).length === 1,
    "Give one of contains, starts, equals and equalsJson",
  )
  .refine(({ any, contains }) => !any || contains, "any needs contains")
  .refine(
    ({ ignoreCase, equalsJson }) => !ignoreCase || equalsJson === undefined,
    "ignoreCase does not apply to equalsJson",
  );

type Options = z.output<typeof options>;

export const text: Verifier<Options> = {
  id: "text",
  title: "Exact text",
  summary: "Compares character by character: contains, starts with or equals.",
  options,
  exact: true,
  describe: (given) => describe(given, false),
  describeNot: (given) => describe(given, true),
  verify({ deliverable }, given) {
    const { holds, measured, range } = compare(deliverable.text, given);
    const { contains, starts, equals, equalsJson } = given;
    const expected = contains ?? starts ?? equals ?? equalsJson;
    const message = `Asked for ${describe(given, false)}, gave ${measured}`;
    const found = { expected, observed: measured, measured, message, range };
    if (holds) return { findings: [{ ...found, status: "passed" }] };
    const repair = `Give ${wanted(given, false, JSON.stringify)}.`;
    return { findings: [{ ...found, status: "failed", repair }] };
  },
};

/** Spaces and line breaks count here, so they are shown. */
function quote(value: unknown): string {
  const shown = JSON.stringify(typeof value === "string" ? value.slice(0, 100) : value);
  return shown.length > 80 ? `${[...shown].slice(0, 79).join("")}…` : shown;
}

function describe(given: Options, not: boolean): string {
  const { contains } = given;
  return contains && contains.length > 5
    ? excerpt(wanted(given, not, quote), 200)
    : wanted(given, not, quote);
}

function wanted(given: Options, not: boolean, show: (value: unknown) => string): string {
  const { contains, any, starts, equals, equalsJson, ignoreCase } = given;
  const casing = ignoreCase ? " in any case" : "";
  if (contains) {
    const terms = contains.map((term) => show(term));
    const lacks = any || terms.length === 1 ? "without" : "that lacks";
    return `a text ${not ? lacks : "with"} ${any || not ? terms.join(" or ") : listOf(terms)}${casing}`;
  }
  if (starts) return `a text that ${not ? "does not start" : "starts"} with ${show(starts)}${casing}`;
  return `${not ? "anything but" : "exactly"} ${show(equals ?? equalsJson)}${casing}`;
}

function compare(whole: string, given: Options): { holds: boolean; measured: string; range?: Range } {
  const { contains, any, starts, equals, equalsJson, ignoreCase } = given;
  const fold = (part: string): string => (ignoreCase ? part.toLowerCase() : part);
  const subject = fold(whole);
  if (starts) return { holds: subject.startsWith(fold(starts)), measured: quote(whole) };
  if (equals !== undefined) return { holds: subject === fold(equals), measured: quote(whole) };
  if (!contains) return { holds: isJsonOf(whole, equalsJson), measured: quote(whole) };

  const present = contains.filter((term) => subject.includes(fold(term)));
  const [first] = present;
  if (first === undefined || (!any && present.length < contains.length)) {
    const missing = contains.filter((term) => !present.includes(term)).slice(0, 5);
    return { holds: false, measured: `a text without ${missing.map(quote).join(" or ")}` };
  }
  const at = subject.indexOf(fold(first));
  // A few capitals grow when they are made small, which moves every offset after them.
  const range: Range | undefined = subject.length === whole.length ? [at, at + first.length] : undefined;
  return { holds: true, measured: `a text with ${listOf(present.slice(0, 5).map(quote))}`, range };
}

function isJsonOf(source: string, value: unknown): boolean {
  const sorted = (_: string, member: unknown): unknown =>
    typeof member === "object" && member !== null && !Array.isArray(member)
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member;
  try {
    return JSON.stringify(JSON.parse(source), sorted) === JSON.stringify(value, sorted);
  } catch {
    return false;
  }
}
