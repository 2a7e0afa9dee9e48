import { allMatches } from "../../text/all-matches";
import { cardinal, cardinalValue } from "../../text/cardinal";
import type { Document } from "../../text/document";
import { isFenced, markdownLines } from "../../text/markdown-lines";
import type { Range } from "../../text/range";
import { plainWords, sentenceAfter } from "../../text/sentence-around";
import { oneOf, phrase } from "../../text/word-list";
import { type CountedNoun, isTextPart, readCountedNoun } from "../item-count/counted-noun";

/** The model says how many of something a file holds. */
export interface FileCount {
  count: number;
  noun: CountedNoun;
  range: Range;
  /** They are what was saved, where "a.csv with 3 errors" may count anything. */
  isContent: boolean;
  /** They were added, so the file may hold more. */
  isLeast?: boolean;
}

const number = new RegExp(String.raw`(?<![\w.,$#/-])${cardinal}(?![.,%:/–]\d|\+|-| (?:to|or|of) )`, "gi");
const all = "(?:(?:all|the|all the|exactly|a total of|a list of) )?";
const put = oneOf(
  "saved, wrote, written, exported, stored, put, dumped, extracted, collected, listed, compiled, added",
);
const holds = oneOf("with, containing, holding, (?:now )?(?:contains|includes|has|holds|lists)");
/** Stands for the file's name, which may hold any word or number. */
const file = "FILE";
const toFile = String.raw`(?:to|in|into|as|→|->) (?:the (?:\w+ )?file )?\W?${file}`;
const ends = /^(?: in (?:all|total))?\W*$|^[),;]|^ and\b|^\. /;

/** The words before the number, and those after its noun. */
const frames: [RegExp, RegExp][] = [
  [phrase`\b${put} ${all}$`, phrase`^ (?:and (?:saved|wrote|exported) them (?:all )?)?${toFile}`], // I saved 4 orders to FILE
  [
    phrase`\b(?:found|generated|parsed|scraped|fetched) ${all}$`,
    phrase`^,? and ${put} them (?:all )?${toFile}`,
  ],
  [phrase`^\W*${all}$`, phrase`^ (?:(?:were|are|have been) )?(?:\w+ly |now )?${put} ${toFile}`], // 4 orders were saved to FILE
  [phrase`${file}\W?(?:,? (?:which )?${holds}|(?:\W+(?:saved|created|written))?\W*[(:|,–—-]) ?${all}$`, ends], // FILE (4 records)
  [phrase`^\W*${all}$`, phrase`^ are (?:now |all )+${toFile}`], // The 4 orders are now in FILE
  [phrase`${file}\W?\. (?:it|the file) ${holds} ${all}$`, ends], // FILE. It contains 4 orders.
];

/** The same where the file goes without saying. */
const unnamedFrames: [RegExp, RegExp][] = [
  [
    phrase`\bI(?:'ve| have)? (?:\w+ly )?(?:saved|exported|stored) ${all}$`,
    /^(?: to (?:it|the file))?(?:[.!]|$)/,
  ],
  [phrase`\bthe file (?:now )?(?:contains|has|holds|lists) ${all}$`, ends],
];

/** The first count that a reply gives of a file that it does not name. */
export function readUnnamedFileCount(reply: Document): FileCount | null {
  const lines = markdownLines(reply).filter(
    (line) => !isFenced(line) && /saved|exported|stored|he file/.test(line.text),
  );
  for (const { range } of lines.slice(0, 20)) {
    const words = (from: number, to: number): string => plainWords(reply.text.slice(from, to));
    const count = findCount(reply.text, [range[0], Math.min(range[1], range[0] + 500)], words, unnamedFrames);
    if (count) return count;
  }
  return null;
}

const total = phrase`^[-*+ ]*(?:total |number of )?(rows|records|entries)(?: ${put})?[*: ]+(\d[\d,]{0,12})[*. ]*$`;

/** "Total rows: 10" on a line of its own. Among other figures, it may be that of what was read. */
export function readTotal(reply: Document): FileCount | null {
  const [line, another] = markdownLines(reply).filter((one) => !isFenced(one) && /:[* ]*\d/.test(one.text));
  const [, word = "", digits = ""] = (line && !another && total.exec(line.text)) || [];
  const noun = readCountedNoun(` ${word.toLowerCase()}`);
  return line && noun ? { count: cardinalValue(digits), noun, range: line.range, isContent: true } : null;
}

/** The count that a reply gives of the file that it names at `path`. `sentence` holds that name. */
export function readFileCount(reply: string, sentence: Range, path: Range): FileCount | null {
  const end = sentence[1] + (reply[sentence[1]] === " " ? sentenceAfter(reply, sentence[1]).length : 0);
  const words = (from: number, to: number): string =>
    plainWords(
      from <= path[0] && path[1] <= to
        ? reply.slice(from, path[0]) + file + reply.slice(path[1], to)
        : reply.slice(from, to),
    );
  return findCount(reply, [sentence[0], end], words, frames);
}

function findCount(
  reply: string,
  [from, end]: Range,
  words: (from: number, to: number) => string,
  within: [RegExp, RegExp][],
): FileCount | null {
  for (const { 0: digits, index } of allMatches(reply.slice(from, end), number)) {
    const start = from + index;
    const after = start + digits.length;
    const noun = readCountedNoun(reply.slice(after, end));
    if (
      !noun ||
      isTextPart(noun.word) ||
      /\b(?:new|more|additional|extra|missing|duplicate)\b/i.test(noun.phrase)
    )
      continue;
    const [before, rest] = [words(from, start), words(after + noun.end, end)];
    if (within.some(([lead, tail]) => lead.test(before) && tail.test(rest)))
      return {
        count: cardinalValue(digits),
        noun,
        range: [start, after + noun.end],
        isContent:
          rest.includes(file) ||
          /\b(?:lists|(?:contains|has|holds|includes) all(?: the)?)(?: all)? $/i.test(before),
        isLeast: /\badded\b/i.test(before + rest.split(file)[0]),
      };
  }
  return null;
}
