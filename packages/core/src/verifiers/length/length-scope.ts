import type { LengthUnit } from "../../text/measure-length";
import { anyOf, lazyPattern, someWords } from "../../text/pattern";
import { firstClause, lastClause } from "../../wording/clauses";
import { number } from "../../wording/number";
import type { Quantity } from "../../wording/read-quantity";
import type { TaskText } from "../../wording/task-text";
import { singular } from "../item-count/counted-noun";
import { isEntryNoun } from "../item-count/demand-role";
import { readCounts } from "../item-count/read-counts";
import { type LengthOptions, scopes } from "./length-options";

const wholeAnswer = lazyPattern(
  String.raw`\b(?:total|overall|altogether|entire|whole|(?:your|the) (?:response|answer|reply|output))\b`,
);
const part = anyOf(
  "title|headline|heading|subject(?: line)?|intro(?:duction)?|conclusion|caption|tagline|hook|abstract",
  "summary|description|explanation|first paragraph|last paragraph",
);

/** Words before the quantity that show it to be the length of something other than the answer. */
const otherBefore = lazyPattern(
  anyOf(
    // "Summarize this 2,000-word report", "the last two sentences"
    String.raw`\b(?:the|this|these|those|my|our|his|her|their|following|given|first|last|next|top|other|every) $`,
    // "I wrote a 500-word essay"
    String.raw`\b(?:i|we|he|she|they)(?:'ve| have| had| has| wrote| read| got)(?: written)? (?:an? )?$`,
    // "End with a one-sentence summary"
    String.raw`\b(?:add|including|include|plus|followed by|with|and|then) an? $`,
    String.raw`\b(?:add|followed by|(?:start|begin|open|end|close|finish|conclude)(?:ing)? with) $`,
    // "Italicize at least 5 words"
    String.raw`\b(?:highlight|bold|italici[sz]e|underline|capitali[sz]e|wrap|mark|emphasi[sz]e|remove|delete|change|replace|pick|choose|select|combine|compare|by|cut|lose|(?:goes|went|grew|grows) from) $`,
    // "tips for writing a 500-word essay"
    String.raw`\b(?:(?:for|on|about) writing|how to write|(?:outline|plan|ideas?|topics?|rubric|title|hook|opener|thesis|tips|advice) for) (?:an? )?$`,
  ),
);

const partBefore = lazyPattern(
  anyOf(
    // "with a title of at most 8 words"
    String.raw`\b(?:with|and|include|including|plus) (?:an?|the) ${someWords(2)}${part}\b[^,]{0,30}$`,
    // "The first paragraph should have 50 words"
    String.raw`^\W{0,8}(?:keep |limit )?the (?:title|headline|subject|intro|conclusion|first|last)\w{0,8}\b[^,]{0,40}$`,
  ),
);

/** Words after the unit that make it a thing to be listed or styled: "5 words that rhyme". */
const otherAfter = lazyPattern(
  anyOf(
    String.raw`^ ${someWords(6)}(?:in|with|be) ${someWords(2)}(?:caps|capital|capitali[sz]ed|upper.?case|bold|italics?)\b`,
    String.raw`^ (?:that (?:rhyme|start|begin|end|mean|are)|starting|beginning|ending|rhyming|related|meaning|from|per minute)\b`,
    String.raw`^ (?:on|in) (?:the )?(?:(?:line|sentence) (?:one|1)|(?:first|last) (?:line|sentence))\b`,
    String.raw`^ (?:problems?|search|cloud|game|puzzle|documents?|files?|names?|passwords?)\b`,
  ),
);

// "Keep every reply under 80 words". "Each answer" may be one to each of several questions.
const everyReply = /\b(?:(?:each|every) (?:reply|response)|every answer)\b/i;
const replies = /^(?:repl|response|answer|question)/i;

export function countsReplies(task: TaskText): boolean {
  return readCounts(task).some(({ options }) => replies.test(options.noun ?? ""));
}

/** Whether `words` speak of every reply as a whole, and not of each of several that the task asks for. */
export function isOfEveryReply(task: TaskText, words: string): boolean {
  return everyReply.test(words) && !countsReplies(task);
}

const isRate = /^ (?:an?|per|every) (?:minute|hour|day|week|month)\b/i;

// "in 5 words", "be under 10 words", as against "give me 5 words" or "a story with 3 characters"
const lengthLead = lazyPattern(
  String.raw`(?:^\W{0,8}|[(:]\s?|\b(?:in|into|to|of|be|is|it|using|use|an?|no|not|contains?|has|have|answer|reply|response|respond with|answer with|reply with)\s)$`,
);
const eachBefore = lazyPattern(
  String.raw`\b(?:each|every|per)\b(?! separated)(?: (?:of (?:the|your|these) )?(?!(?:no|not|of|in|with|one|should|must|to|being|having|containing)\b)(?<noun>[a-z]{1,20}))?`,
);
const eachAfter = lazyPattern(
  String.raw`^(?: long| max)?,? (?:(?:for|in|on|about) (?=each|every))?(?:each(?=\s?(?:$|[.,)]|and\b))|apiece|(?:per|(?<=(?:for|in|on|about) )(?:each|every))\b(?: (?<noun>[a-z]{1,20}))?)`,
);
const describesEach =
  /\b(?:describ|explain|summari[sz]|justif|review|defin|explanation|description|summary)/i;
const noLongerThan = lazyPattern(String.raw`\bno (?<noun>sentence|line|paragraph|bullet|item)\b`);
// "5 tweets under 280 characters" may limit each or all.
const severalThings = lazyPattern(
  String.raw`(?<!\b(?:on|about|for|between) (?:the )?)\b(?!one\b|1\b|a single|single)${number} ${someWords(2)}(?!words|sentences|characters|times|years|days|hours|minutes)(?<noun>[a-z]{2,20}s)\b[^.]{0,60}$`,
);
const pluralUnit = lazyPattern(
  String.raw`\b(?<noun>sentences|paragraphs|lines|bullets|bullet points)(?: (?:of|with|to))?[\s(]{1,4}$`,
);

export interface Scope {
  per: LengthOptions["per"];
  orPerItem?: true;
  /** How many characters before and after the quantity say so. */
  before?: number;
  after?: number;
}

/** What a length applies to, or null when it is not about the answer or its scope cannot be told. */
export function scopeOf(
  task: TaskText,
  unit: LengthUnit,
  quantity: Quantity,
  before: string,
  after: string,
): Scope | null {
  const clause = lastClause(before);
  const rest = firstClause(after);
  const whole: Scope = { per: "text" };
  // A minimum for any part of the answer is also one for the whole of it.
  const unclear = quantity.max === undefined ? whole : null;
  // "The minimum is 200 words."
  const isStatedLimit = quantity.kind === "bounded" && after === "" && /^\W{0,8}the $/i.test(before);
  if (
    (otherBefore().test(before) && !isStatedLimit && !/^ (?:count|limit|range)\b/i.test(after)) ||
    (/\bnot (?:even )?$/i.test(before) && quantity.kind === "bare")
  )
    return null;
  if (isRate.test(after)) return null;
  if (partBefore().test(before)) return unclear;
  const isSmall = (quantity.max ?? quantity.min ?? 0) < 20;
  if (unit === "words" && isSmall && otherAfter().test(rest)) return null;
  if (unit === "characters" && isSmall) return null;

  if (isOfEveryReply(task, clause)) return whole;
  const later = eachAfter().exec(after);
  const each = later ?? eachBefore().exec(clause) ?? noLongerThan().exec(clause);
  if (each) {
    const noun =
      each.groups?.noun ??
      severalThings().exec(before)?.groups?.noun ??
      pluralUnit().exec(before)?.groups?.noun;
    // "Describe each in 20 words" limits what is said of an item, and not the item.
    const isOfItem = !describesEach.test(later ? clause : clause.slice(0, each.index));
    const per = partNamed(noun, unit) ?? (isOfItem ? itemNamed(task, noun, unit) : null);
    return per && (later ? { per, after: later[0].length } : { per, before: clause.length - each.index });
  }
  if (unit === "words" && isSmall && quantity.kind === "bare" && !lengthLead().test(before)) return null;
  if (wholeAnswer().test(clause + rest.slice(0, 30))) return whole;
  if (/\b(?:for each|for every|each with|each of)\b/i.test(before)) return unclear;
  const several = pluralUnit().exec(before) ?? (/s\b/i.test(clause) ? severalThings().exec(clause) : null);
  if (!several || unit === "paragraphs") return whole;
  // A ceiling that the whole keeps to is kept by each.
  return quantity.min === undefined ? { ...whole, orPerItem: true } : unclear;
}

function partNamed(noun = "", unit: LengthUnit): Scope["per"] | null {
  const name = singular(noun.toLowerCase());
  return `${name}s` === unit ? null : (scopes.find((scope) => scope === name && scope !== "text") ?? null);
}

/** "Each tip" is each item when the task counts tips, and so is a bare "each" when it counts nothing else. */
function itemNamed(task: TaskText, noun: string | undefined, unit: LengthUnit): Scope["per"] | null {
  const counts = readCounts(task).map(({ options }) => options);
  const name = noun && singular(noun.toLowerCase());
  const isCounted = counts.some(({ noun: counted, unit: shape, embedded }) => {
    const word = singular(counted ?? shape);
    return (
      !embedded && (shape === "bullets" || isEntryNoun(word)) && (name ? name === word : counts.length === 1)
    );
  });
  return (isCounted || name === "point") && unit !== "paragraphs" ? "item" : null;
}
