import { parsed } from "../../parse/loose-json";
import type { Document } from "../../text/document";
import { excerpt, formatNumber } from "../../text/format";
import type { Range } from "../../text/range";
import { locateJson } from "../json/json";
import type { Comparison } from "./comparison";

const mostShown = 5;

function shown(value: unknown): string {
  if (typeof value !== "object" || value === null) return excerpt(JSON.stringify(value), 40);
  return Array.isArray(value) ? "an array" : "an object";
}

function isNested(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Each place where two values differ, as a JSON Pointer with what differs there. */
function differences(wanted: unknown, given: unknown, path: string): string[] {
  if (!isNested(wanted) || !isNested(given) || Array.isArray(wanted) !== Array.isArray(given))
    return wanted === given ? [] : [`${path || "the top level"} is ${shown(given)}, not ${shown(wanted)}`];
  return [...new Set([...Object.keys(wanted), ...Object.keys(given)])].flatMap((key) => {
    const place = `${path}/${excerpt(key, 60)}`;
    if (!Object.hasOwn(given, key)) return `${place} is missing`;
    return Object.hasOwn(wanted, key) ? differences(wanted[key], given[key], place) : `${place} is extra`;
  });
}

/** The JSON that an answer is or holds. */
export function jsonIn(document: Document): { value: unknown; range: Range; alone: boolean } | null {
  const { text } = document;
  const whole: Range = [0, text.length];
  const { inner, outer } =
    parsed(text) === text ? (locateJson(document) ?? {}) : { inner: whole, outer: whole };
  if (!inner || !outer) return null;
  const source = text.slice(...inner);
  const value = parsed(source);
  return value === source
    ? null
    : { value, range: inner, alone: text.slice(...outer).trim() === text.trim() };
}

export function compareJson(reference: string, document: Document): Comparison {
  const found = jsonIn(document);
  if (!found) return { agrees: false, measured: "no valid JSON" };
  const { value, range, alone } = found;
  const all = differences(parsed(reference), value, "");
  const more = all.length > mostShown ? [`${formatNumber(all.length - mostShown)} more`] : [];
  const measured =
    all.length === 0 ? "the same JSON" : `other JSON: ${[...all.slice(0, mostShown), ...more].join("; ")}`;
  // Of two blocks, the first may be a draft or an example.
  const hasSecond = /^(?:```|~~~)(?:json)?\s*[[{]/m.test(document.text.slice(range[1]));
  return { agrees: hasSecond ? null : all.length === 0, measured, range, alone };
}
