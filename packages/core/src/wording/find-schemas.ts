import { matchRanges } from "../text/match-ranges";
import type { Range } from "../text/range";

export interface ShownSchema {
  range: Range;
  /** Null when it is not valid JSON. */
  schema: Record<string, unknown> | null;
}

const hasKeywords =
  /["'](?:\$schema["']\s*:|(?:properties|items)["']\s*:\s*\{|required["']\s*:\s*\[)|["']type["']\s*:\s*["'](?:object|array)["']/;
const leadsToShape =
  /\b(?:(?<!(?:this|following|given|input) )json(?: only| object| array)?|like(?: this| so)?|example|e\.g\.|format|form|shape|structure|template|output)[\s:,([`]{0,12}(?:json[\s[]{1,12})?$/i;

/** The JSON Schemas that a prompt shows, fenced or not. */
export function findSchemas(text: string): ShownSchema[] {
  return (hasKeywords.test(text) ? findObjects(text) : []).flatMap((range) => {
    const source = text.slice(...range);
    return hasKeywords.test(source) ? { range, schema: parsed(source) } : [];
  });
}

/** The text with its schemas blanked out, since their words are no orders. Offsets are unchanged. */
export function withoutSchemas(text: string): string {
  let rest = "";
  for (const { range } of findSchemas(text))
    rest += text.slice(rest.length, range[0]) + " ".repeat(range[1] - range[0]);
  return rest + text.slice(rest.length);
}

/** What a prompt shows as the shape of its answer: `Reply in JSON like {"name": "Al"}`, or a schema in YAML. */
export function findShapes(text: string): Range[] {
  return [
    ...findObjects(text).filter(([start]) => leadsToShape.test(text.slice(Math.max(0, start - 60), start))),
    ...matchRanges(text, /\btype: (?:object|array)\s{1,40}(?:properties|items|required):/g),
  ];
}

const keyWording = new RegExp(
  [
    /["'`“]\w+["'`”] (?:key|field|property|attribute)\b/, // an "age" key
    /\b(?:the|these|following) (?:properties|attributes)\b(?! of)/,
    /(?<=json(?: object)? )(?:with|containing|having) (?:an? |the )?["'`“]\w+["'`”]/,
    /(?<=json(?: object)?:? )\{ ?\w+[,:][^{}\n]{0,200}\}/, // JSON: {name, age}
    // Extract the name and age as JSON
    /(?<=\b(?:extract|pull out|return|give|output) (?:the|its|their|his|her) )(?:\w+,? ){1,8}and \w+(?=[^.\n]{0,60} (?:as|in|into) (?:an? )?json\b)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);

/** Words that name the keys of an answer in JSON, and would ask nothing of any other. */
export function findNamedKeys(text: string): Range[] {
  return matchRanges(text, keyWording);
}

function findObjects(text: string): Range[] {
  const found: Range[] = [];
  const opening = /\{\s{0,200}["']/g;
  for (let start = opening.exec(text); start; start = opening.exec(text)) {
    opening.lastIndex = objectEnd(text, start.index);
    found.push([start.index, opening.lastIndex]);
  }
  return found;
}

/** Where the braces that open at `start` close, or else where their paragraph or fence ends. */
function objectEnd(text: string, start: number): number {
  let [depth, inString] = [0, false];
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === "\n" && /^\n(?:\r?\n[^\s"'{}]|```)/.test(text.slice(at, at + 4))) return at;
    if (inString) {
      if (character === "\\") at++;
      else inString = character !== '"' && character !== "\n";
    } else if (character === '"') inString = true;
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0) return at + 1;
  }
  return text.length;
}

function parsed(source: string): Record<string, unknown> | null {
  try {
    return JSON.parse(source);
  } catch {
    return null;
  }
}
