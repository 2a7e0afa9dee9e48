import type { Document } from "./document";
import { matchRanges, rangesBetween, trimRange } from "./match-ranges";
import { proseOf } from "./prose";
import type { Range } from "./range";
import { sentenceRanges } from "./sentences";
import { wordRanges } from "./words";

const blankLine = /(?:\r\n|\n|\r(?!\n))[ \t]*(?:\r\n?|\n)/g;
const shortLine = 60;

/** What stands around paragraphs without being one. Each is tried on blocks of under 200 characters. */
const furniture = [
  /^[^\p{L}\p{N}]*$/u, // ***
  /^#{1,6} .*$/, // ## Background
  /^<<.*>>$/, // <<Title>>
  /^\*\*[^*]*[^*.!?]\*\*:?$/, // **Background**
  /^(?:sure|certainly|of course|okay|here(?: is| are|['’]s))\b.*:$/i, // Here are three paragraphs:
  /^(?:subject|title):.*$/i, // Subject: Friday
  /^(?:dear|hi|hello|hey|to)\b.{0,50}[,:]$/i, // Dear Sam,
  /^[\p{L} ]{0,20}(?:regards|sincerely|best|yours|thanks|cheers|wishes),[^.!?]*$/iu, // Kind regards, Sam
];

/** Blocks between blank lines, other than headings, rules, a lead-in, and a letter's greeting and sign-off. */
function paragraphRanges(text: string): Range[] {
  let signedOff = false;
  return rangesBetween(text, matchRanges(text, blankLine)).filter((range) => {
    const block = text.slice(...range).replaceAll("\r\n", "\n");
    const isSignature = signedOff && block.length < shortLine && !/[.!?]$/.test(block);
    const isFurniture = block.length < 200 && furniture.some((pattern) => pattern.test(block));
    signedOff = isFurniture && block.endsWith(",");
    return !isFurniture && !isSignature;
  });
}

export const lengthUnits = ["words", "sentences", "paragraphs", "characters", "lines"] as const;

export type LengthUnit = (typeof lengthUnits)[number];

const finders: Record<LengthUnit, (text: string) => Range[]> = {
  words: wordRanges,
  sentences: sentenceRanges,
  paragraphs: paragraphRanges,
  characters: characterRanges,
  lines: (text) => rangesBetween(text, matchRanges(text, /[\r\n]+/g)),
};

/** Code points, with a line break as one and without the white space around the text. */
function characterRanges(text: string): Range[] {
  const [start, end] = trimRange(text, [0, text.length]);
  const ranges: Range[] = [];
  for (let index = start; index < end; ) {
    const width = (text.codePointAt(index) ?? 0) > 0xffff || text.startsWith("\r\n", index) ? 2 : 1;
    ranges.push([index, index + width]);
    index += width;
  }
  return ranges;
}

/** Where each unit stands, in the whole document or in one part of it. */
export function unitRanges(document: Document, unit: LengthUnit, part?: Range): Range[] {
  if (part) {
    return finders[unit](document.text.slice(...part)).map(([start, end]) => [
      part[0] + start,
      part[0] + end,
    ]);
  }
  return finders[unit](unit === "sentences" || unit === "paragraphs" ? proseOf(document) : document.text);
}

export function measureLength(document: Document, unit: LengthUnit): number {
  return unitRanges(document, unit).length;
}
