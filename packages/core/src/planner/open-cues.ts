import { cardinal, cardinalValue } from "../text/cardinal";
import { matchRanges, rangesBetween } from "../text/match-ranges";
import type { Range } from "../text/range";
import { oneOf, phrase, wordSet } from "../text/word-list";
import { type Cue, findCues, type Subject, unmistakable } from "./cues";
import { isMeasured, type Measured } from "./measured";
import { withoutPremises } from "./premises";

export interface Clause {
  /** With quotations masked. */
  words: string;
  written: string;
  /** Where checks were read from it. */
  read: Range[];
  /** It is the first that asks for anything, and so names the work. */
  isFirst: boolean;
  /** The work is a program, and the clause that names it says what that does. */
  namesProgram: boolean;
  /** It is a system prompt's rule for "every reply", which says no more than "always". */
  isForEveryReply?: boolean;
}

/** These only frame a demand, so the check that they lead to accounts for them. */
const framing = new Set<Subject>(["duty", "limit", "content", "format", "choice"]);
/** These demand nothing without a subject. */
const operators = new Set<Subject>([...framing, "ban", "only", "each", "all", "quantity"]);

/** Of a program, "reverse a string" or "in lower case" says what it does. These still say how it is written. */
const ofPrograms = new Set<Subject>(["ban", "limit", "duty", "only"]);

const units = new Set<Subject>(["word", "letter", "sentence", "paragraph", "list"]);
/** Alone, in the clause that names the work or beside a check, these are seldom meant as a form: "a new line of toys". */
const ambiguous = new Set<Subject>([...units, "section", "file", "all", "content"]);

/** Words that add nothing to a clause that says a demand again. */
const plain =
  wordSet(`a an the this that these those it its them is are be been will would can may should do does to of in on at by for
  from with as and or if so then also too very any such like there here you your i me my we please note other others
  additional extra response responses answer answers reply output text whole entire use used uses using write written make sure
  keep put have has give add say follow follows following below above just else anything after before within between around
  first request prompt change changes changing placed indicate mark marked noted explicitly respectively x point points block
  beginning end example new afterwards altogether itself inside mixed more even need outside saying some key`);

const shaping = phrase`^[^\w[]{0,8}(?:(?:also|please|and|then|now),? )*${oneOf(`use(?! (?:an?|the) (?:[\\w-]+ ){0,3}(?:tone|style|voice)), put, make (?:them|each|every), replace, mark, label,
  show, present, express, leave, stick, place, insert, write (?:them|all), give them, group, tag, append, prepend, swap, refer`)}\b`;

/**
 * Where a clause demands something that no check accounts for. `near` is what the checks of its sentence
 * measure, and `all` what any does.
 */
export function openCues(clause: Clause, near: Measured, all: Measured): Range[] {
  const { words } = clause;
  const isAlways = ({ subject, range }: Cue): boolean =>
    clause.isForEveryReply === true &&
    subject === "each" &&
    /^ (?:reply|response|answer)\b/i.test(words.slice(range[1]));
  const found = findCues(words)
    .map((cue): Cue => (isAlways(cue) ? { ...cue, subject: "duty" } : cue))
    .filter(({ subject }) => !clause.namesProgram || ofPrograms.has(subject));
  const repeated = repeatedCounts(words, found, all);
  const read = [...clause.read, ...repeated];
  const isRead = ([from, to]: Range): boolean => read.some(([start, end]) => from < end && start < to);
  const cues = withoutPremises(
    words,
    found.filter(
      (cue) => !isRead(cue.range) || isOverlooked(cue, words, cue.subject === "quantity" ? all : near),
    ),
    clause.isFirst,
  );

  /** How many words of a stretch say something else than what is measured. */
  const newsIn = ([from, to]: Range): number =>
    matchRanges(words.slice(from, to), /[a-z\d']+|"{3,}/gi).reduce((news, [start, end]) => {
      const range: Range = [from + start, from + end];
      const word = clause.written.slice(...range).toLowerCase();
      if (isRead(range) || plain.has(word)) return news;
      if (words[range[0]] === '"')
        return all.words.includes(word.slice(1, -1).replace(/ x$/, "")) ? news : Infinity;
      const own = cues.filter((cue) => cue.range[0] <= range[0] && range[0] < cue.range[1]);
      if (own.length > 0) return own.every((cue) => isSaid(cue, all)) ? news : Infinity;
      const isCue = found.some((cue) => cue.range[0] <= range[0] && range[0] < cue.range[1]);
      return news + Number(!isCue && !(word.length > 2 && all.words.includes(word.replace(/s$/, ""))));
    }, 0);

  const isAccounted = (cue: Cue): boolean => {
    const { subject, range } = cue;
    if (subject === "quantity") return false;
    if (!operators.has(subject)) return isMeasured(cue, clause.read.length > 0 ? near : all);
    if (read.length === 0) return false;
    if (subject === "only" && isMeasured(cue, near) && /^(?:$|[.:])/.test(words.slice(range[1]))) return true;
    const next = Math.min(...read.map(([start]) => (start >= range[1] ? start : words.length)));
    // "must be written in 3 lines", "do not use any commas"
    if (next < words.length && (framing.has(subject) || (subject !== "each" && isMeasured(cue, near))))
      return true;
    return newsIn([range[0], next]) === 0;
  };

  if (read.length === 0) {
    const parts = rangesBetween(words, matchRanges(words, /, /g)).filter(([from, to]) =>
      cues.some(({ range }) => from <= range[0] && range[0] < to),
    );
    const news = newsIn([parts[0]?.[0] ?? 0, parts.at(-1)?.[1] ?? words.length]);
    if (all.subjects.size > 0 && news <= leeway(found, all)) return [];
    if (!clause.isFirst && shaping.test(words)) return [[0, words.length]];
  }
  const open = cues.filter((cue) => !isAccounted(cue));
  const isAside = open.every(({ subject }) => ambiguous.has(subject) && subject === open[0]?.subject);
  // After a comma, even these begin a demand: "…, all grouped after the text".
  const isApart = open.some(({ range }) => words.slice(0, range[0]).endsWith(", "));
  return isAside && !isApart && (clause.isFirst || read.length > 0) ? [] : open.map(({ range }) => range);
}

/**
 * How many new words a clause may have and still only say a demand again: "In other words, no capital letters
 * are allowed." One that is about mere words or lines, or that lays down a rule, may have none.
 */
function leeway(cues: Cue[], all: Measured): number {
  const isPointed = cues.some(
    (cue) => isMeasured(cue, all) && !operators.has(cue.subject) && !units.has(cue.subject),
  );
  return isPointed && !cues.some(({ subject }) => subject === "duty" || subject === "ban") ? 2 : 0;
}

/** A rule may take in words that it does not measure: "5 palindromic words", "5 two-digit numbers". */
function isOverlooked(cue: Cue, words: string, near: Measured): boolean {
  if (cue.subject !== "quantity") return unmistakable.has(cue.subject) && !isMeasured(cue, near);
  return (
    /^-[a-z]/i.test(words.slice(cue.range[1])) && !near.numbers.has(cardinalValue(words.slice(...cue.range)))
  );
}

function isSaid(cue: Cue, all: Measured): boolean {
  if (cue.subject === "quantity") return false;
  return isMeasured(cue, all) || (operators.has(cue.subject) && cue.subject !== "each");
}

const wholeNumber = phrase`^${cardinal}$`;

/** "3 paragraphs" is no news beside a check for 3 parts, unless it is said of each. */
function repeatedCounts(words: string, cues: Cue[], all: Measured): Range[] {
  return cues.flatMap(({ subject, range: [start, end] }): Range[] => {
    const number = words.slice(start, end);
    if (subject !== "quantity" || !wholeNumber.test(number) || !all.numbers.has(cardinalValue(number)))
      return [];
    const unit = cues.find((cue) => cue.range[0] === end + 1 && !operators.has(cue.subject));
    const isOfEach = (last: number): boolean =>
      /\b(?:each|every)\b/i.test(words.slice(0, start)) ||
      /^,? (?:per|each\W*$|(?:in|for|to) (?:a|each|every)\b)/i.test(words.slice(last));
    const last = unit?.range[1] ?? end;
    const counted = unit
      ? isMeasured(unit, all)
      : all.subjects.has("list") && /^ [a-z]+s\b/i.test(words.slice(end));
    return counted && !isOfEach(last) ? [[start, last]] : [];
  });
}
