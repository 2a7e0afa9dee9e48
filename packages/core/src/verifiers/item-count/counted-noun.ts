import { wordSet } from "../../text/word-list";
import type { Unit } from "./options";

/** What a number counts. */
export interface CountedNoun {
  /** The head of the phrase, in lower case: "tips" in "5 short travel tips". */
  word: string;
  unit: Unit;
  plural: boolean;
  /** The words from the number to the head, as written. */
  phrase: string;
  /** How many characters after the number the phrase ends. */
  end: number;
}

const unitWords: [Unit, ReadonlySet<string>][] = [
  ["bullets", wordSet("bullet bulletpoint bullet-point")],
  ["lines", wordSet("line")],
  ["stanzas", wordSet("stanza verse quatrain couplet")],
  ["sections", wordSet("section part chapter heading")],
  ["rows", wordSet("row")],
  ["columns", wordSet("column")],
];

/** "5 days", "10 minute workouts": the number measures something. */
const measures = wordSet(`second sec minute min hour hr day night week month year decade century time
  percent degree dollar euro pound cent buck mile km kilometer kilometre meter metre cm mm inch inches foot feet
  gram kg lb oz ounce liter litre ml cup calorie bit byte kb mb gb pixel px digit decimal star page token pack
  syllable thousand million billion k x am pm grade level player person serving space`);

/** Counted by other verifiers, or by nobody: they are marks in a text and not entries of an answer. */
const textParts = wordSet(`word sentence paragraph character char letter placeholder asterisk symbol mark
  hashtag emoji keyword comma newline highlight`);

/** Words that end a noun phrase. */
const boundaries =
  wordSet(`of for to in on at by with without from about that which who whose where when why how
  what i you we they it is are was were be should must can could will would each per as than like using based
  if so but the a an this these those my your our their its into between under over during after before please
  plus minus equals do does has have not separated regarding related`);

/** A measure's name that begins a noun of its own: "5 time management tips". */
const compounds =
  /^ (?:time[- ](?:manag|sav|travel|zone)|day[- ]trips|space[- ]\w|star wars|second[- ]hand|page[- ]turn)/i;

/** The number names a kind of thing: "4 stroke engines". */
const describesKind =
  /^[ -](?:stroke|factor|phase|dimensional|wheel|way|door|cylinder|bedroom|sided|body|tier|layer)[ -]/i;

/** After a plural, these make the number part of a name: "the two generals problem". */
const namedAfter = wordSet(
  "problem model technique method framework law rule principle theory paradox policy",
);

/** Lines that are no lines of the answer: "subject lines" are items, and "new lines" white space. */
const otherLines = /\b(?:subject|pick-?up|opening|tag|punch|product|story|plot) lines\b/i;
const whiteSpace = /^ (?:new|blank|empty) lines?\b|^ line ?breaks?\b/i;

const irregularPlurals =
  wordSet(`people children men women criteria phenomena data media fish sheep mice teeth
  fungi bacteria cacti formulae alumni advice trivia haiku anime manga`);

const word = /[ \t*]{1,4}([\p{L}\d"“][\p{L}\d'’&/+."”-]{0,40})(,?)/uy;

export function singular(noun: string): string {
  return noun.replace(/ies$/, "y").replace(/(?<=ch|sh|x|ss)es$|(?<!s)s$/, "");
}

export function isTextPart(noun: string): boolean {
  return textParts.has(singular(noun));
}

/** Stands for the noun that "name three" leaves out. */
export const unnamed: CountedNoun = { word: "items", unit: "items", plural: true, phrase: "", end: 0 };

/**
 * Reads the noun phrase at the start of `after`, the text that follows a number. Null for a measure, unless
 * the number is `named`: "name 3 months" asks for things.
 */
export function readCountedNoun(after: string, named = false): CountedNoun | null {
  const words = phraseWords(after.replace(/^-/, " "));
  const first = words[0];
  if (!first || describesKind.test(after) || whiteSpace.test(after)) return null;
  if (named && isPlural(first.text) && measures.has(singular(first.text))) {
    return { ...unnamed, word: first.text, phrase: after.slice(0, first.end), end: first.end };
  }
  if (measures.has(singular(first.text.split("-")[0] ?? "")) && !compounds.test(after)) return null;
  if (
    !isPlural(first.text) &&
    isTextPart(first.text) &&
    !/^(?:character|hashtag|keyword)$/.test(first.text)
  ) {
    return null; // a 200 word essay
  }
  // In "sales tips" and "sports cars" the last of the plurals is the head.
  let at = words.findIndex(({ text }) => isPlural(text));
  while (at >= 0 && isPlural(words[at + 1]?.text ?? "") && !words[at]?.comma) at++;
  // In "two-line stanzas" the number belongs to the lines.
  if (after.startsWith("-") && at > 0) return null;
  const head = words[at] ?? first;
  if (at >= 0 && !head.comma && namedAfter.has(words[at + 1]?.text ?? "")) return null;
  if (measures.has(singular(head.text)) && !/^(?:star|player|page|level)s$/.test(head.text)) return null;
  const bullet = words.slice(0, at < 0 ? 3 : at + 1).some(({ text }) => /^bullet(?!proof)/.test(text));
  const shape = unitWords.find(([, nouns]) => nouns.has(singular(head.text)))?.[0];
  const unit = shape && !otherLines.test(after.slice(0, head.end)) ? shape : "items";
  return {
    word: head.text,
    unit: bullet ? "bullets" : unit,
    plural: at >= 0,
    phrase: after.slice(0, head.end),
    end: head.end,
  };
}

interface PhraseWord {
  text: string;
  end: number;
  comma: boolean;
}

function phraseWords(text: string): PhraseWord[] {
  const words: PhraseWord[] = [];
  word.lastIndex = 0;
  for (let match = word.exec(text); match && words.length < 8; match = word.exec(text)) {
    const [, raw = "", comma = ""] = match;
    const bare = raw.replace(/[."”]+$/, "");
    const lower = bare.toLowerCase().replace(/^["“]/, "");
    if (words.length === 0 && lower === "of" && /^ of (?:the|your) (?!following|above)/i.test(text)) {
      word.lastIndex = text.indexOf(" ", 4); // 5 of the best films
      continue;
    }
    if (boundaries.has(lower) && !(words.length === 0 && /^(?:must|how|do)$/.test(lower))) break;
    // "at least 3 and at most 5", "3 tips tops"
    if (
      words.length === 0 ? /^(?:and|or)$/.test(lower) : lower === "tops" && isPlural(words.at(-1)?.text ?? "")
    )
      break;
    const end = word.lastIndex - comma.length - (raw.length - bare.length);
    words.push({ text: lower, end, comma: comma !== "" });
  }
  return words;
}

function isPlural(text: string): boolean {
  if (irregularPlurals.has(text)) return true;
  return /[a-z]s$/.test(text) && !/(?:ss|[^kn]us|bonus|sis)$|^(?:christmas|news|ios|aws|physics)$/.test(text);
}
