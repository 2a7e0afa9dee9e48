import type { Document } from "../../text/document";
import { findPaths } from "../../text/find-paths";
import { isFenced, type Line, markdownLines } from "../../text/markdown-lines";
import type { Range } from "../../text/range";
import { plainWords, sentenceAfter, sentenceBefore } from "../../text/sentence-around";
import {
  claimsPath,
  claimsUnnamedFile,
  findDeed,
  headsWrittenFiles,
  introducesFiles,
  isDoneStatus,
  isExcepted,
  isTentative,
  reportsDeed,
} from "./file-claim-wording";
import { type Statement, sentenceRange } from "./statement";

/** The model says that it wrote a file. */
export interface FileClaim extends Statement {
  /** As written. Null in "I have saved it". */
  path: string | null;
  /** "The results are saved in a.csv", "I updated main.py": a claim only where a file is expected. */
  tentative: boolean;
  /** Where the path stands. */
  at?: Range;
}

/** Most lines hold neither, which spares them every other pattern. */
const mayHoldPath = /\.[a-zA-Z]|[a-z]file\b|README|LICENSE/;
const mayTellOfFile = /saved|stored|exported|file|desktop|disk/i;
const listJoint = /^[\W_]{0,4}(?:,|,? and|,? as well as|\]\() ?[\W_]{0,4}$/;
const listEntry = /^(?:[-*•+]|\d+[.)]|[✅✔✓☑📄]\uFE0F?) |^[│├└]|^\S+$/u;

/** The named files that a reply claims, or else its claims that name none. */
export function readFileClaims(reply: Document, most: number): FileClaim[] {
  const lines = markdownLines(reply);
  const named = lines.some(({ text }) => mayHoldPath.test(text)) ? namedClaims(lines, most) : [];
  if (named.length > 0) return named;
  for (const line of lines) {
    const claim = isOwnWords(line) && mayTellOfFile.test(line.text) && unnamedClaim(line);
    if (claim) return [claim];
  }
  return [];
}

function namedClaims(lines: Line[], most: number): FileClaim[] {
  const claims: FileClaim[] = [];
  let listing = false;
  let reported = false;
  let header: string[] | null = null;
  for (const [index, line] of lines.entries()) {
    if (claims.length >= most) break;
    const { text } = line;
    if (line.block?.type === "table") {
      header = line.block === lines[index - 1]?.block ? header : cellsOf(text);
      const listed = rowClaim(line, header ?? [], listing);
      claims.push(
        ...(listed.length > 0 || !mayHoldPath.test(text)
          ? listed
          : claimsIn(line, undefined, reported, most)),
      );
      listing &&= line.block === lines[index + 1]?.block;
      continue;
    }
    if (listing && listEntry.test(text)) {
      claims.push(...listedClaim(line));
      continue;
    }
    listing = false;
    if (!isOwnWords(line)) continue;
    if (mayHoldPath.test(text)) claims.push(...claimsIn(line, lines[index + 1], reported, most));
    reported ||= /\b(?:I|we)\b/.test(text) && reportsDeed(plainWords(text.slice(0, 300)));
    listing =
      /(?:files?|[te][de]n?|to|at|as|in|:|ly[.!]?|\d\))[*:]{0,3}$/i.test(text.slice(-10)) &&
      introducesFiles(sentenceBefore(text, text.length));
  }
  return claims;
}

function isOwnWords(line: Line): boolean {
  return !isFenced(line) && !line.text.startsWith(">");
}

function claimsIn(line: Line, next: Line | undefined, reported: boolean, most: number): FileClaim[] {
  const { text } = line;
  const claims: FileClaim[] = [];
  let previousEnd: number | null = null;
  for (const { path, range } of findPaths(text).slice(0, most)) {
    const before = sentenceBefore(text, range[0]).replace(/["'“‘[]$/, "");
    const after = plainWords(sentenceAfter(text, range[1]));
    const gap: string =
      previousEnd === null ? "" : text.slice(previousEnd, Math.min(range[0], previousEnd + 24));
    previousEnd = listJoint.test(gap) || claimsPath(before, after, reported) ? range[1] : null;
    if (previousEnd === null) continue;
    const tentative = isTentative(before, after, next !== undefined && isFenced(next));
    claims.push({
      ...sentenceRange(line, ...range),
      path,
      tentative,
      at: within(line, range),
    });
  }
  return claims;
}

function listedClaim(line: Line): FileClaim[] {
  const [first] = findPaths(line.text.slice(0, 1_000));
  // Only a marker or a short label may stand before the path: "2. **Styles**: a.css".
  const lead = line.text.slice(0, Math.min(first?.range[0] ?? 0, 60));
  if (!first || !/^[^a-z]*(?:x\] \W*)?(?:[\w ]{1,30}\W*:\W*)?$/i.test(lead)) return [];
  if (isExcepted(line.text.slice(0, first.range[1] + 30))) return [];
  return [
    {
      ...sentenceRange(line, ...first.range),
      path: first.path,
      tentative: false,
      at: within(line, first.range),
    },
  ];
}

/** A row's file, where the words above the table, its column's header or another cell says that it was written. */
function rowClaim(line: Line, header: string[], listing: boolean): FileClaim[] {
  const text = line.text.slice(0, 1_000);
  const cells = cellsOf(text);
  const paths = findPaths(text).filter(({ path }) => cells.includes(path));
  const written = paths.find(({ path }) => headsWrittenFiles(header[cells.indexOf(path)] ?? ""));
  const isTicked = (cell: string, column: number): boolean =>
    /^(?:[✅✔✓]|yes$)/iu.test(cell) && isDoneStatus(header[column] ?? "");
  const isDone = listing || cells.some((cell, column) => isDoneStatus(cell) || isTicked(cell, column));
  // With a source and a result in one row, the result comes last.
  const named = written ?? (isDone ? paths.at(-1) : undefined);
  if (!named || isExcepted(text)) return [];
  return [
    {
      range: within(line, [0, text.length]),
      path: named.path,
      tentative: false,
      at: within(line, named.range),
    },
  ];
}

function cellsOf(row: string): string[] {
  return row
    .slice(0, 1_000)
    .split("|")
    .map((cell) => plainWords(cell).trim());
}

function within(line: Line, [start, end]: Range): Range {
  return [line.range[0] + start, line.range[0] + end];
}

function unnamedClaim(line: Line): FileClaim | null {
  const deed = findDeed(line.text);
  if (!deed) return null;
  const rest = plainWords(sentenceAfter(line.text, deed.index));
  if (!claimsUnnamedFile(sentenceBefore(line.text, deed.index), rest)) return null;
  return { ...sentenceRange(line, deed.index, deed.index + deed[0].length), path: null, tentative: false };
}
