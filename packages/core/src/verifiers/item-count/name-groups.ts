import { allMatches } from "../../text/all-matches";
import { cardinal, cardinalValue } from "../../text/cardinal";
import { oneOf, phrase } from "../../text/word-list";
import { readQuantity } from "../../wording/read-quantity";
import type { TaskText } from "../../wording/task-text";
import { singular } from "./counted-noun";
import { type ItemCountOptions, longestNoun, mostItems, mostNames } from "./options";

export type Groups = Pick<ItemCountOptions, "each" | "group" | "groupCount" | "groupNames">;

const reach = 600;
const grammar =
  oneOf(`of, in, on, for, to, with, and, or, that, which, using, about, from, at, as, below, above,
  listed, please, i, you, we, should, must, is, are, one, them, these, those, but, so, each, this, when, if`);
/** " city", " of the 4 seasons", " of the following cities" */
const groupPhrase = phrase`^(?:(?<of> of)(?: (?<pointer>these|those|them|the following|the|my|our)\b)?(?: (?<count>${cardinal}))?)?(?: one\b)?(?<words>(?: (?!${grammar}\b)[a-z][a-z-]{0,24}\b){0,3})(?<place> below| above| listed)?`;
/** The answer decides how many of these it has, and the world how many seasons or planets there are. */
const ownPart = phrase`^${oneOf("section, part, slide, page, chapter, heading, paragraph, stanza, verse, category, group, topic, theme, step, item, point, question, option, day, week")}$`;
const separator = /,? and |, /;

const listOf = (word: string): string => {
  const name = `${word}(?: ${word}){0,2}`;
  return `${name}(?:(?:, ${name}){0,48},? and ${name}|(?:, ${name}){1,49})`;
};
const letters = String.raw`[\p{L}\d'+#-]{0,24}(?:\.js)?(?![\p{L}\d])`;
const properNames = listOf(String.raw`(?:the )?\p{Lu}${letters}`);
/** "Paris, Rome and Oslo", or else "cats and dogs" */
const nameList = new RegExp(
  `^(?:${properNames}|${listOf(String.raw`(?!${grammar}\b)[\p{L}\d]${letters}`)})`,
  "u",
);
/** A capital shows a name only inside a sentence. */
const namesElsewhere = new RegExp(`(?<=[a-z:] |\\()${properNames}`, "gu");
const listLines =
  /^[^\r\n]{0,120}(?:\r?\n[ \t]*){1,2}((?:(?:[-*•]|\d{1,2}[.)]) [^\r\n]{1,200}(?:\r?\n[ \t]*|$)){2,50})/;

/**
 * Which groups are meant by the words that follow "each" at `from`, and where those words end. Null when the
 * task has groups that cannot be made out, since an answer that left one out would pass. With `isOpen`
 * each group can be counted, but not whether all are there, so the words are left as an open demand.
 */
export function nameGroups(
  { text, instructions }: TaskText,
  demandStart: number,
  from: number,
  limit = from + reach,
): { groups: Groups; end: number; isOpen?: boolean } | null {
  const after = text.slice(from, limit);
  const match = groupPhrase.exec(after);
  const { of, pointer, count, words = "", place } = match?.groups ?? {};
  const length = match?.[0].length ?? 0;
  const group = singular(words.split(" ").at(-1)?.toLowerCase() ?? "");
  const groups: Groups = { each: true, ...(group && { group }) };

  // "of these cities: …", "of …", "each for …"
  const opening = /^(?::| \(| [-–—]) ?/.exec(after.slice(length))?.[0];
  const lead = opening ? after.slice(0, length) + opening : of && !count ? " of " : " ";
  const mayList = opening || (of ? !count && (pointer ?? "the") === "the" : text.endsWith("for", from));
  const listed = mayList ? nameList.exec(after.slice(lead.length))?.[0] : undefined;
  const groupNames = listed && namesIn(listed);
  if (groupNames)
    return {
      groups: { ...(opening && groups), each: true, groupNames },
      end: from + lead.length + listed.length,
    };

  const end = from + length;
  const earlier = instructions.slice(Math.max(0, demandStart - reach), demandStart);
  const later = text.slice(end, end + reach);
  const lines = pointer || place ? listLines.exec(later)?.[1]?.trim().split("\n").length : undefined;
  const groupCount = count ? cardinalValue(count) : (lines ?? countOf(group, earlier));
  if (groupCount) return groupCount <= mostItems ? { groups: { ...groups, groupCount }, end } : null;
  const [only, second] = allMatches(`${earlier}\n${later}`, namesElsewhere);
  const names = only && !second && namesIn(only[0]);
  if (names) return { groups: { ...groups, groupNames: names }, end };
  const pointsAtSome = place || (of && pointer !== "the");
  const holdsSome =
    /\w(?:,| and| or) \w+(?: \w+)?(?:[.,]| and\b)/.test(earlier) ||
    /\n\s?(?:[-*•]|\d+[.)]) |:/.test(earlier + later);
  if (only || pointsAtSome || holdsSome) return null;
  const isChosen =
    group === "" || ownPart.test(group) || earlier.toLowerCase().includes(group.replace(/y$/, ""));
  return { groups, end, isOpen: !isChosen };
}

function namesIn(list: string): string[] | null {
  const names = list.split(separator).map((name) => name.trim());
  return names.length <= mostNames && names.every((name) => name !== "" && name.length <= longestNoun)
    ? names
    : null;
}

/** The fewest groups that the task allows: 3 in "a 3-day trip" and in "3 to 5 sections". */
function countOf(group: string, words: string): number | undefined {
  const stem = group.replace(/y$/, "");
  const match = group && phrase`\b${cardinal}(?=[ -](?:[a-z-]+ ){0,2}?${stem}(?:ys?|i?es|s)?\b)`.exec(words);
  const quantity = match ? readQuantity(words.slice(0, match.index + match[0].length)) : null;
  return quantity?.kind === "about" ? undefined : quantity?.min;
}
