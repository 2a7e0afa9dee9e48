import { allMatches } from "../../text/all-matches";
import type { Bounds } from "../../text/bounds";
import { cardinalForms } from "../../text/cardinal";
import { anyOf, lazyPattern } from "../../text/pattern";
import type { Range } from "../../text/range";
import { plainWords, sentenceAfter, sentenceBefore } from "../../text/sentence-around";
import { oneOf, phrase } from "../../text/word-list";
import { amountPattern } from "../../wording/number";
import { type Quantity, readQuantity } from "../../wording/read-quantity";
import type { TaskText } from "../../wording/task-text";
import { distinctDemands } from "../distinct-demands";
import type { Demand } from "../verifier";
import { isAfterthought } from "./afterthought";
import { readCountedNoun, singular, unnamed } from "./counted-noun";
import { type CountMention, joined, type Role, roleOf } from "./demand-role";
import type { Groups } from "./name-groups";
import { isNoRequest, readSetting } from "./not-requests";
import { type ItemCountOptions, longestNoun, mostItems } from "./options";
import { readGroups } from "./read-groups";
import { frames } from "./request-frames";
import { readTaskSeparator } from "./task-separator";

/** "List 5 parts of a cell" asks for things, and "give me 5 lines of verse" for a shape. */
const ofSomething = phrase`^ (?:of|from) (?!${oneOf("text, verse, poetry, prose, data, dialogue, iambic, rhym\\w+, equal, \\w+ lines")}\b)`;
const negated = /\b(?:do )?(?:not|never|don't|avoid|shouldn't|cannot|can't) (?=(?:\w+ ){1,2}$)/i;
/** Where an amount stands. `readQuantity` says what it means. */
const amounts = lazyPattern(
  String.raw`(?<![\w$€£#./:^]|(?<![<>])=|(?<!top)-)${amountPattern(anyOf(...cardinalForms))}(?:\+|-?ish\b|(?!\w)(?: or (?:more|fewer|less|so)\b)?)`,
  "gi",
);
/** In "tell me about 3 painters" and "go over 3 rules" the number is exact. */
const topic =
  /(?:(?:tell|teach) (?:me|us)|talk|write|think|post|article|essay) about $|(?<!(?:not|n't|never) )\b(?:go|send|run) over $/i;

const cache = new WeakMap<TaskText, Demand<ItemCountOptions>[]>();

export function readCounts(task: TaskText): Demand<ItemCountOptions>[] {
  const demands = cache.get(task) ?? read(task);
  cache.set(task, demands);
  return demands;
}

function read(task: TaskText): Demand<ItemCountOptions>[] {
  const { instructions } = task;
  const found = allMatches(instructions, amounts());
  if (found.length === 0) return [];
  const setting = readSetting(instructions);
  const withSeparator = readTaskSeparator(task);

  const demands: Demand<ItemCountOptions>[] = [];
  let previous: { end: number; role: Role; noun: string; groups?: Groups } | undefined;
  for (const { 0: amount, index } of found) {
    const whole =
      index < (previous?.end ?? 0) ? null : mentionAt(instructions, [index, index + amount.length]);
    if (!whole) continue;
    const [start] = whole.range;
    const near = previous && start - previous.end < Math.min(60, whole.before.length) ? previous : undefined;
    const parent = near && { ...near, link: instructions.slice(near.end, start) };
    const { mention, groups, role: given } = readGroups(task, whole, parent) ?? {};
    if (!mention || isNoRequest(mention, setting)) continue;
    const role = given ?? roleOf(mention, joined.test(mention.before) ? near?.role : undefined);
    if (!role) continue;
    previous = { end: whole.range[1], role, noun: mention.noun.word, groups };
    const options = withSeparator({
      ...optionsOf(mention, role, instructions.slice(...whole.range)),
      ...groups,
    });
    demands.push({ options, range: mention.range });
  }
  return distinctDemands(demands, ({ min, max, unit, noun, each }) => [min, max, unit, noun, each].join());
}

function mentionAt(text: string, [start, end]: Range): CountMention | null {
  const amount = text.slice(start, end);
  if (/(?:^|\D)(?:1[5-9]|20)\d\d$/.test(amount) || isQuoted(text, start)) return null;
  const lead = sentenceBefore(text, start);
  const after = sentenceAfter(text, end);
  const named = /\b(?:name|list) (?:the )?$/i.test(lead);
  const noun = readCountedNoun(after, named);
  // Tables of figures hold thousands of numbers, and none has a word after it.
  if (!noun?.plural && /^\W{0,3}\d/.test(after)) return null;
  const window =
    text
      .slice(Math.max(0, start - 120), start)
      .split(/[.!?;]\s(?<!(?:approx|max|min)\.\s)|\n/i)
      .at(-1) ?? "";
  const words = topic.test(lead) ? amount : window.replaceAll("’", "'") + amount;
  const closing = readQuantity(words, after);
  // "5 at most" has no noun, whatever word comes next.
  const quantity = noun && !closing?.after ? readQuantity(words, after.slice(noun.end)) : closing;
  if (!quantity || (quantity.max ?? quantity.min ?? 0) > mostItems) return null;
  const before = sentenceBefore(text, end - quantity.before);
  const nounEnd = closing?.after ? 0 : (noun?.end ?? 0);
  const range: Range = [end - quantity.reach, end + nounEnd + quantity.after];
  const mention = { before, rest: "", bounds: boundsOf(quantity), opensTask: false, range };
  // "Suggest some names (at least 5)" is read as "suggest at least 5".
  if (
    isAfterthought(
      text,
      [end - quantity.before, range[1]],
      before,
      nounEnd > 0 ? after : after.slice(quantity.after),
    )
  )
    return { ...mention, before: "list ", noun: unnamed };
  const counted = noun ?? (isBare(before, after) ? unnamed : null);
  // "Do not give more than 5" is "give at most 5". Any other denial asks for nothing.
  if (!counted || (negated.test(before) && quantity.reach === quantity.before)) return null;
  return {
    ...mention,
    before: before.replace(negated, "").replace(/\bnot? $/i, ""),
    noun: counted,
    rest: plainWords(after.slice(nounEnd + quantity.after)),
    opensTask: range[0] < 4 && before === "",
  };
}

/** "Name three." */
function isBare(before: string, after: string): boolean {
  return (
    /^(?: of them| more)?[.!?]?$/i.test(after) &&
    /\b(?:list|name|give me|suggest|provide|(?:the|your) top) $/i.test(before)
  );
}

/** "Up to five" is not met by none, and "about 10" allows a fifth each way. */
function boundsOf({ kind, min, max }: Quantity): Bounds {
  if (max === undefined) return { min };
  const slack = kind === "about" ? Math.ceil(max / 5) : 0;
  return { min: (min ?? Math.min(1, max)) - slack, max: max + slack };
}

function optionsOf(
  { noun, rest, before, bounds }: CountMention,
  role: Role,
  words: string,
): ItemCountOptions {
  const isThing = noun.unit !== "bullets" && ofSomething.test(rest) && frames.listing.test(before);
  const unit = isThing ? "items" : noun.unit;
  const named = unit !== "bullets" && noun.word !== unit && noun.word !== singular(unit);
  return {
    ...bounds,
    unit,
    ...(named && noun.word !== "" && noun.word.length <= longestNoun && { noun: noun.word }),
    ...(role === "embedded" && { embedded: true }),
    ...(unit === "bullets" && /^exactly/i.test(words) && { everyBullet: true }),
  };
}

/** Whether a quotation opens earlier on the line and closes after `offset`. */
function isQuoted(text: string, offset: number): boolean {
  const window = text.slice(Math.max(0, offset - 240), offset);
  const line = window.slice(window.lastIndexOf("\n") + 1).trimStart();
  return /[\s(:]["“](?=\S|$)[^"”]*$/.test(line) && /^[^\n"“]*["”]/.test(text.slice(offset, offset + 240));
}
