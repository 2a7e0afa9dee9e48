import type { Bounds } from "../../text/bounds";
import type { Range } from "../../text/range";
import { oneOf, phrase, wordSet } from "../../text/word-list";
import { type CountedNoun, isTextPart, singular } from "./counted-noun";
import { frames, instructs } from "./request-frames";

/** Whether the counted things are the whole answer, or stand inside a longer text. */
export type Role = "whole" | "embedded";

/** A number and its noun, in their sentence. */
export interface CountMention {
  before: string;
  noun: CountedNoun;
  /** The sentence after the noun. */
  rest: string;
  bounds: Bounds;
  /** Nothing comes before the number in the whole task. */
  opensTask: boolean;
  /** The words that were read. */
  range: Range;
}

/** Nouns that are entries of a text whatever verb they follow: "a quiz with 10 questions". */
const entries =
  wordSet(`item entry example tip step point question idea reason suggestion recommendation option
  fact slide takeaway source reference citation argument exercise record object way scene version response variation
  style tone flashcard phase stage tweet alternative song title name headline slogan tagline caption joke riddle
  strategy technique method benefit advantage disadvantage scenario prompt quote insight criteria synonym`);

/** Things that are asked for in lists, though a text may also speak of them: "break 3 rules". */
const listed =
  wordSet(`lesson principle rule milestone objective goal risk habit anecdote mistake trick candidate
  reminder topic theme cause use trend hack`);

export function isEntryNoun(noun: string): boolean {
  return entries.has(singular(noun));
}

const lists = phrase`\b${oneOf("list, quiz, table, array, bibliography, checklist, deck, presentation, survey, faq, test, questionnaire")}\b|\bin(?:to)? $`;
const pointsAtGiven =
  /\b(?:these|those|my|our|his|her|their|the|following|above|between|from|given|about|than|compare|contrast|combine|merge) $/i;
const inVerse = /\b(?:poem|song|story|rap|haiku|limerick|joke|riddle|sonnet) (?:about|on)\b/i;
const sorting = /^(?:please )?(?:categori[sz]e|group|classify|sort|organi[sz]e)\b.* into $/i;
const emphasis = /\b(?:highlight|italic|bold|underlin)/i;
const wordGames = phrase`^ (?:(?:that|which) ${oneOf("rhyme, mean, start, begin, end, use, contain, describe, are, have")}|${oneOf(
  "using, rhyming, meaning, starting, beginning, ending, related, to describe, for",
)}\b)`;

/** ", and " before a second number. */
export const joined: RegExp = /(?:,|\band|\bplus|\bas well as|\bfollowed by|&) $/i;

/** Null when the number makes no demand. `inherited` is the role of the demand that it is joined to. */
export function roleOf(mention: CountMention, inherited: Role | undefined): Role | null {
  const { before, noun } = mention;
  // Bullets are only ever counted to shape an answer, unless the task points at its own.
  if (noun.unit === "bullets" && !/\b(?:these|those|my|the(?: following| above)?) $/i.test(before))
    return "whole";
  const listing = frames.listing.test(before);
  const asked = listing || frames.making.test(before) || frames.ranking.test(before);
  if (isTextPart(noun.word)) return listsTextParts(mention, listing) ? "whole" : null;
  if (noun.unit === "items")
    return itemRole(mention, listing, asked) ?? (noun.plural ? (inherited ?? null) : null);
  return shapesAnswer(mention, asked || inherited !== undefined) ? "whole" : null;
}

function shapesAnswer({ before, noun, rest }: CountMention, asked: boolean): boolean {
  if (
    (noun.unit === "sections" || (noun.unit === "lines" && /markdown|\*/i.test(rest))) &&
    emphasis.test(before + rest)
  )
    return false;
  if (noun.unit === "lines" && rest.startsWith(" of code")) return false;

  if (asked || (!noun.plural && frames.attributive.test(before))) return true;
  // "4 stanzas." and "(12 lines)" can only be orders.
  if (/^$|\($/.test(before) && /^(?: long| only| total)?[.)]*$/.test(rest)) return true;
  return (frames.shaping.test(before) || joined.test(before)) && instructs.test(before);
}

function itemRole(
  { before, noun, rest, bounds, opensTask }: CountMention,
  listing: boolean,
  asked: boolean,
): Role | null {
  if (bounds.max !== undefined && bounds.max < 2) return null;
  const isEntry = isEntryNoun(noun.word);
  const isQuestion = /\b(?:what|which)\b[^,]*$/i.test(before);
  if (!noun.plural) {
    if (frames.attributive.test(before)) {
      return (isEntry && !/^ (?:scale|likert|font)/i.test(rest)) || /top[ -]$/i.test(before) ? "whole" : null;
    }
    // A missing plural, as in "write 5 question about tides".
    const isSlip = listing || (asked && isEntry && /^(?: about| on| for|\W*$)/.test(rest));
    return isSlip && !isQuestion ? "whole" : null;
  }
  // "Find two numbers whose sum is 10" has one answer, however it is laid out.
  if (/^(?:number|integer|value)s$/.test(noun.word) && (isQuestion || /\bfind\b/i.test(before))) return null;
  // "A poem about the top 20 rivers" is no list, and "The Three Musketeers" is a name.
  if (!asked && inVerse.test(before)) return null;
  if (/\b(?:about|of) The $/.test(before) && /^ [A-Z]/.test(noun.phrase)) return null;
  if (/^(?:categorie|group|theme|cluster)s$/.test(noun.word) && sorting.test(before)) return "whole";
  if (opensTask && /^,? please\W*$/i.test(rest)) return "whole";
  if (asked || (frames.topOf.test(before) && (isQuestion || instructs.test(before)))) return "whole";
  if (opensTask && frames.title.test(rest)) return "whole";
  if (isEntry && frames.topic.test(before) && instructs.test(before)) return "whole";
  if ((isEntry || listed.has(singular(noun.word))) && frames.loose.test(before)) return "whole";
  if (!isEntry) return null;
  if (opensTask && frames.entryTitle.test(rest)) return "whole";
  if (/^(?:any|got|how about|(?:your )?task:) $/i.test(before)) return "whole";
  if (pointsAtGiven.test(before) || !instructs.test(before)) return null;
  // No known wording leads to the number, so it is not safe to take the answer's main list for these items.
  return frames.including.test(before) && lists.test(before) ? "whole" : "embedded";
}

/** "List 5 words that rhyme" asks for items, and "write 200 words" for a length. */
function listsTextParts({ before, noun, rest, bounds }: CountMention, listing: boolean): boolean {
  const { word } = noun;
  if (/\b(?:list|array|set|table|glossary) of $/i.test(before) && /^(?:word|sentence)s$/.test(word))
    return frames.ranking.test(before) || instructs.test(before);
  const asked = listing || /\b(?:generate|create|find|write|compose|draft) (?:me )?$/i.test(before);
  if (!asked || /^(?:placeholders|asterisks|paragraphs|commas)$/.test(word) || !word.endsWith("s"))
    return false;
  if (/^(?:hashtags|keywords|emojis|highlights)$/.test(word)) return true;
  if (word !== "sentences" && /\b(?:list|name|suggest|brainstorm)\b/i.test(before)) return true;
  if (word === "sentences" && /\b(?:example|sample|different|practice) /i.test(noun.phrase)) return true;
  if (word === "letters") return (bounds.max ?? 0) <= 10;
  return (
    wordGames.test(rest) &&
    (bounds.max ?? bounds.min ?? 0) <= 50 &&
    !(word === "sentences" && /^ (?:for|to|that (?:are|desc))/.test(rest))
  );
}
