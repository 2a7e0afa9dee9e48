import type { Document } from "../../text/document";
import { tightFence } from "../../text/fence";
import { mayHoldFence } from "../../text/prose";
import type { Range } from "../../text/range";
import { mentions } from "./framing";
import { isJson, keyed, membersOf } from "./json-members";
import type { ItemCountOptions } from "./options";
import type { Reading } from "./reading";
import type { Item } from "./series";

/** The counts of an HTML page: the entries of each outermost list or table, longest first, then its headings. */
function htmlReadings(source: string, offset: number, { unit }: ItemCountOptions): Reading[] {
  const lists: Item[][] = [];
  const headings: Record<string, Item[]> = { h2: [], h3: [] };
  let depth = 0;
  for (const { 0: tag, 1: closing, 2: written = "", index } of source.matchAll(
    /<(\/?)([ou]l|table|li|tr|h[23])\b[^<>]*>/gi,
  )) {
    const name = written.toLowerCase();
    const item: Item = { text: "", range: [offset + index, offset + index + tag.length] };
    if (name === "ul" || name === "ol" || name === "table") {
      depth = Math.max(0, depth + (closing ? -1 : 1));
      if (!closing && depth === 1) lists.push([]);
      continue;
    }
    const siblings = headings[name] ?? (depth === 1 ? lists.at(-1) : undefined);
    const open = siblings?.at(-1);
    if (closing && open) open.range[1] = item.range[1];
    else if (!closing && !/^\s*<th\b/i.test(source.slice(index + tag.length, index + tag.length + 80)))
      siblings?.push(item);
  }
  const found = [
    ...lists.sort((a, b) => b.length - a.length),
    ...(unit === "rows" ? [] : Object.values(headings)),
  ];
  // A page also has menus and footers, so with several lists none is certain.
  return found.filter((items) => items.length > 0).map((items, _, all) => ({ items, guess: all.length > 1 }));
}

/** The counts of an answer that is JSON, JSON Lines, CSV, YAML or HTML, bare or in its only code fence. */
export function dataReadings(document: Document, options: ItemCountOptions, path: string | null): Reading[] {
  const { text } = document;
  const extension = /\.(\w{1,8})$/.exec(path ?? "")?.[1]?.toLowerCase() ?? "";
  const bare = read(text, [0, text.length], extension, options);
  const fence = bare.length > 0 ? null : onlyFence(document);
  return fence ? read(text, fence.content, fence.language, options) : bare;
}

/** The one code fence that makes up much of an answer. */
export function onlyFence(document: Document): { content: Range; language: string } | null {
  const { text } = document;
  if (!mayHoldFence(text)) return null;
  const tight = tightFence(text);
  if (tight && tight.outer[1] - tight.outer[0] >= text.trim().length / 3)
    return { content: tight.inner, language: "json" };
  const fences = document.blocks.filter((block) => block.type === "code" && block.language !== undefined);
  const [fence] = fences;
  if (!fence || fences.length > 1 || fence.range[1] - fence.range[0] < text.trim().length / 3) return null;
  const source = text.slice(...fence.range);
  const start = fence.range[0] + source.search(/[\r\n]|$/);
  const end = fence.range[1] - (/(?:`{3,9}|~{3,9})$/.exec(source.slice(-9))?.[0].length ?? 0);
  return { content: [start, Math.max(start, end)], language: fence.language ?? "" };
}

function read(text: string, range: Range, format: string, options: ItemCountOptions): Reading[] {
  const source = text.slice(...range);
  const item = ([start, end]: Range): Item => ({
    text: source.slice(start, end),
    range: [range[0] + start, range[0] + end],
  });
  const matches = (pattern: RegExp): Item[] =>
    [...source.matchAll(pattern)].map(({ 0: found, index }) => item([index, index + found.trimEnd().length]));
  if (format === "csv" || format === "tsv") {
    const rows = csvRows(source).map(item);
    if (options.unit === "columns") return [];
    // A first row with a number in it is data. Otherwise it is taken for a header, though it need not be one.
    if (/(?:^|[,\t])\d+(?:[,\t.]|$)/.test(rows[0]?.text ?? "")) return [{ items: rows }];
    return /[,\t;]/.test(rows[0]?.text ?? "")
      ? [{ items: rows.slice(1) }]
      : [{ items: rows.slice(1) }, { items: rows }];
  }
  if (format === "yaml" || format === "yml") {
    const indent = /^( {0,16})- /m.exec(source)?.[1];
    return indent === undefined ? [] : [{ items: matches(new RegExp(`^${indent}- .*`, "gm")) }];
  }
  if (/^<[a-z!]/i.test(source.trimStart())) return htmlReadings(source, range[0], options);
  if (!/^[[{]/.test(source.trimStart())) return [];
  if (isJson(source))
    return jsonReadings(source, options).map((ranges) => ({ items: ranges.map(item), named: true }));
  const lines = matches(/\S.*/g);
  return lines.every(({ text }) => isJson(text)) ? [{ items: lines }] : [];
}

/** An array's elements. For an object, those of the array that it wraps, or else its own members. */
function jsonReadings(source: string, { noun }: ItemCountOptions): Range[][] {
  let start = source.search(/[[{]/);
  for (let depth = 0; ; depth++) {
    const members = membersOf(source, start);
    if (source[start] === "[") return [members];
    const values = members.map((member) => keyed(source, member));
    const arrays = values.filter((value) => source[value.start] === "[");
    const named = arrays.find(({ key }) => mentions(key.replaceAll("_", " "), noun));
    if (named) return [membersOf(source, named.start)];
    const lists = arrays.map((value) => membersOf(source, value.start));
    if (lists.length === 1) return lists;
    if (lists.length > 1) return [members, lists.flat()];
    const only = values.length === 1 ? values[0] : undefined;
    if (!only || source[only.start] !== "{" || depth === 3) return [members];
    start = only.start;
  }
}

/** A line break inside quotation marks does not end a row. */
function csvRows(source: string): Range[] {
  const rows: Range[] = [];
  let quoted = false;
  for (const { 0: line, index } of source.matchAll(/\S.*/g)) {
    const open = quoted ? rows.pop() : undefined;
    rows.push([open?.[0] ?? index, index + line.trimEnd().length]);
    if (line.split('"').length % 2 === 0) quoted = !quoted;
  }
  return rows;
}
