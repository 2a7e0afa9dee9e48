import { anyOf, lazyPattern } from "../../text/pattern";
import { isNegated, lastClause } from "../../wording/clauses";
import { findRequests, type Mention, widen } from "../../wording/find-mentions";
import { readBan } from "../../wording/read-ban";
import { readFrequency } from "../../wording/read-frequency";
import { boundsOf, readQuantity } from "../../wording/read-quantity";
import type { TaskText } from "../../wording/task-text";
import { distinctDemands } from "../distinct-demands";
import type { Demand } from "../verifier";
import type { CharactersOptions } from "./characters-options";
import { punctuationMarks } from "./punctuation-marks";

const markWord = lazyPattern(
  String.raw`\b${anyOf(...punctuationMarks.map(({ words }, index) => `(?<n${index}>${words})`))}(?:e?s)?\b(?!-(?!free))`,
  "gi",
);
// Spares most tasks the long pattern above.
const mayNameMark =
  /comma|colon|stop|period|exclam|mark|dash|hyphen|apostr|quot|parenth|aster|digit|numeral|punct/i;
const single = '(?:"{3}(?!")|[a-z](?![\\w\'-]))';
// `the letter "e"`, "the letters x and z"
const letterWord = lazyPattern(
  String.raw`\b(?:(?:the|any|no) letters?|letters?(?= "| [a-z] (?:appears|should|must))|(?:the )?(?:character|symbol)(?= ")) (?<letters>${single}(?:,?(?: or| and)? ${single}){0,9})`,
  "gi",
);
const aboutPosition = lazyPattern(String.raw`\b(?:start|begin|end|finish)\w{0,4}\b[^,]{0,30}\b(?:with|in) $`);
/** "One comma apiece" is no count for the whole answer. */
const ofEach =
  /^(?: at (?:most|least))?,? (?:apiece|per|each\b(?! (?:should|must))|(?:in|for|to|on) (?:each|every)|a (?:line|sentence))/i;

export function readCharacters(task: TaskText): Demand<CharactersOptions>[] {
  return distinctDemands([
    ...(mayNameMark.test(task.instructions) ? findRequests(task, markWord()) : []).map(readMark),
    ...(/letter|character|symbol/i.test(task.instructions) ? findRequests(task, letterWord()) : []).flatMap(
      (mention) => readLetters(task, mention),
    ),
  ]);
}

function readMark(mention: Mention): Demand<CharactersOptions> | null {
  const { before, after } = mention;
  const characters = punctuationMarks.find((_, index) => mention.groups[`n${index}`])?.characters;
  if (!characters) return null;
  const ban = readBan(before, after);
  if (ban !== null) return { options: { characters, max: 0 }, range: widen(mention, ban) };
  // Asterisks, dashes and digits are counted to describe a separator or a number, not the whole answer.
  if (/^(?:ast|dash|hyph|digit|numer|double|quot)/i.test(mention.text) || /\b(?:each|every)\b/i.test(before))
    return null;
  if (ofEach.test(after)) return null;
  const counted = readQuantity(before, after) ?? readFrequency(before, after);
  if (counted?.kind !== "bounded") return null;
  return {
    options: { characters, ...boundsOf(counted) },
    range: widen(mention, counted.reach, counted.after),
  };
}

function readLetters(task: TaskText, mention: Mention): Demand<CharactersOptions>[] {
  const { before, after, range } = mention;
  if (aboutPosition().test(before) || /\b(?:each|every|how many|count)\b/i.test(lastClause(before)))
    return [];
  const frequency = readFrequency(before, after);
  const isBanned = /^no\b/i.test(mention.text) || isNegated(before, after);
  if (!frequency && (!isBanned || /\b(?:who|trying)\b/i.test(before))) return [];
  const written = task.text.slice(range[1] - (mention.groups.letters?.length ?? 0), range[1]);
  const letters = Array.from(
    written.matchAll(/["'“‘`](.)["'”’`]|\b[a-z]\b/gi),
    (match) => match[1] ?? match[0],
  );
  return letters.map((letter) => ({
    options: { characters: letter.toLowerCase(), ...(frequency ? boundsOf(frequency) : { max: 0 }) },
    range: widen(mention, frequency?.reach ?? 0, frequency?.after),
  }));
}
