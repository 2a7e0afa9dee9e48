import { allMatches } from "../../text/all-matches";
import { cardinal, cardinalValue } from "../../text/cardinal";
import type { Document } from "../../text/document";
import { isFenced, markdownLines } from "../../text/markdown-lines";
import type { Range } from "../../text/range";
import { sentenceAfter, sentenceBefore } from "../../text/sentence-around";
import { oneOf, phrase } from "../../text/word-list";
import { isTextPart, readCountedNoun, singular, unnamed } from "./counted-noun";
import { fits, type ItemCountOptions, type Unit } from "./options";
import { distributed } from "./read-groups";

/** The model's own statement of how many items it gives. */
export interface AnnouncedCount {
  count: number;
  noun: string;
  unit: Unit;
  range: Range;
  /** "3 more tips": a part of the answer and not the whole. */
  partial: boolean;
}

const determiner = `(?:(?:the|my|your|our|all|some|exactly|just|another) ){0,2}(?:top[ -]|best )?`;
const container = String.raw`(?:(?:an?|the|your|my) (?:[\w-]+ ){0,2}(?:list|table|summary|set|selection) (?:of|with) )?`;
const done =
  oneOf(`listed, included, provided, compiled, identified, written, wrote, saved, created, generated, added,
  selected, chosen, outlined, gathered, prepared, put together, come up with, picked, found`);

const frames = [
  // Here are the top
  phrase`\b(?:here(?:'s|'re| is| are)|(?:below|following|above) (?:is|are)|these are) ${container}${determiner}$`,
  // I have listed
  phrase`\bI(?:'ve| have)? (?:\w+ly )?${done} ${container}${determiner}$`,
  // The file contains
  phrase`\b(?:the|this) (?:file|list|document|report|table) (?:now )?(?:contains|lists|has|includes|covers) ${determiner}$`,
];
const title = /^(?:#{1,3} )?(?:the )?top[ -]$/i;
const number = new RegExp(String.raw`(?<![\w.,$#/:])${cardinal}(?![.,%:/–]\d|\+|-\d| (?:to|or) )`, "gi");
const mayAnnounce =
  /(?:ere|ERE)(?:['’]| is| are| IS| ARE)|I[ '’]|(?:elow|ollowing|bove|hese) (?:is|are)|h(?:e|is) (?:file|list|document|report|table) /;
const mostAnnouncements = 20;

const cache = new WeakMap<Document, AnnouncedCount[]>();

export function announcedCounts(reply: Document): AnnouncedCount[] {
  const known = cache.get(reply);
  if (known) return known;
  const found: AnnouncedCount[] = [];
  for (const [position, line] of markdownLines(reply).entries()) {
    if (found.length >= mostAnnouncements) break;
    if (isFenced(line) || /^[>|]/.test(line.text)) continue;
    const text = line.text.slice(0, 1_000);
    if (!mayAnnounce.test(text) && !(position === 0 && /top/i.test(text))) continue;
    for (const { 0: digits, index } of allMatches(text, number)) {
      if (index < 4) continue;
      const before = sentenceBefore(text, index);
      if (!frames.some((frame) => frame.test(before)) && !(position === 0 && title.test(before))) continue;
      const after = sentenceAfter(text, index + digits.length);
      const noun = readCountedNoun(after) ?? (/^:?$/.test(after) ? unnamed : null);
      const count = cardinalValue(digits);
      if (!noun?.plural || isTextPart(noun.word) || count > 1_000 || distributed.test(after.slice(noun.end)))
        continue;
      const start = line.range[0] + Math.max(0, index - before.length);
      const range: Range = [start, line.range[0] + index + digits.length + noun.end];
      const partial =
        /^ (?:more|additional|other|extra|further|bonus)\b/i.test(after) || /another $/i.test(before);
      found.push({ count, noun: noun.word, unit: noun.unit, range, partial });
    }
  }
  cache.set(reply, found);
  return found;
}

/** The announcement that answers a demand: by its noun, or else by its number. */
export function announcementFor(reply: Document, options: ItemCountOptions): AnnouncedCount | undefined {
  const all = announcedCounts(reply).filter(({ partial }) => !partial);
  const wanted = singular(options.noun ?? options.unit);
  const named = all.filter(
    ({ noun, unit }) => singular(noun) === wanted || (unit === options.unit && unit !== "items"),
  );
  // Several with one noun each announce a group, unless one gives the number asked for.
  const sole = named.length === 1 ? named[0] : named.find(({ count }) => fits(count, options));
  return sole ?? all.slice(0, 1).find(({ count, unit }) => fits(count, options) && unit === options.unit);
}
