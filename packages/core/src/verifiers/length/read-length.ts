import type { LengthUnit } from "../../text/measure-length";
import { lazyPattern } from "../../text/pattern";
import { findRequests, type Mention, widen } from "../../wording/find-mentions";
import { number } from "../../wording/number";
import { readStatedCount } from "../../wording/read-frequency";
import { boundsOf, type Quantity, readQuantity } from "../../wording/read-quantity";
import type { TaskText } from "../../wording/task-text";
import { distinctDemands } from "../distinct-demands";
import { readCounts } from "../item-count/read-counts";
import { readSeparator } from "../parts/read-separator";
import type { Demand } from "../verifier";
import type { LengthOptions } from "./length-options";
import { scopeOf } from "./length-scope";

const units: Record<string, LengthUnit> = {
  word: "words",
  sent: "sentences",
  para: "paragraphs",
  char: "characters",
};
const unitWord = /(?<![a-z])(?:word|sentence|paragraph|character|char)s?\b/gi;
// "Word limit: 200", "the number of sentences should be at most 5"
const unitFirst = lazyPattern(
  String.raw`\b(?:number of (?<many>word|sentence|paragraph|character)s|(?<one>word|sentence|character) (?:count|limit)|(?<=max |maximum )(?<most>word|sentence|character)s(?=:))` +
    String.raw`(?<link>:?(?: [a-z]{1,12}){0,9}? ${number}(?:(?:-| to | and )${number})?)\b(?!,\d|-| (?:word|sentence|char|para))`,
  "gi",
);
export function readLength(task: TaskText): Demand<LengthOptions>[] {
  if (!/word|sentence|paragraph|char/i.test(task.instructions)) return [];
  const stated = distinctDemands([
    ...findRequests(task, unitWord).map((mention) => readLabel(mention) ?? readNumberFirst(task, mention)),
    ...(/number|count|limit|max/i.test(task.instructions) ? findRequests(task, unitFirst()) : []).map(
      readUnitFirst,
    ),
  ]);
  // Beside a limit, one number is an example or a wish: "under 5 sentences, 2 sentences if you can".
  const isExact = ({ min, max }: LengthOptions): boolean => min !== undefined && min === max;
  const limited = new Set(
    stated.flatMap(({ options }) => (isExact(options) || options.about ? [] : options.unit + options.per)),
  );
  const demands = stated.filter(
    ({ options }) => !isExact(options) || !limited.has(options.unit + options.per),
  );
  // Where a separator is asked for, it decides what a paragraph is, and `parts` counts them.
  const separated =
    demands.some(({ options }) => options.unit === "paragraphs") && readSeparator(task) !== null;
  const conflicting = conflictingUnits(demands.map(({ options }) => options));
  return demands.filter(
    ({ options }) =>
      !conflicting.has(options.unit + options.per) && !(separated && options.unit === "paragraphs"),
  );
}

function unitOf(word: string): LengthUnit {
  return units[word.slice(0, 4).toLowerCase()] ?? "words";
}

/** "in a sentence or two", "keep it to a paragraph" */
function readArticle({ before, text, after }: Mention): Quantity | null {
  if (!/^(?:sentence|paragraph)$/i.test(text)) return null;
  const limit = { kind: "bounded", before: 2, reach: 2, after: 0 } as const;
  if (/\b(?:in|to|just) a $/i.test(before) && after.startsWith(" or two"))
    return { ...limit, max: 2, after: 7 };
  return /\b(?:keep|limit) (?:it|this|your \w+) to a $/i.test(before) ? { ...limit, max: 1 } : null;
}

/** "Paragraphs: 4". "Characters: 4" may be a cast. */
function readLabel(mention: Mention): Demand<LengthOptions> | null {
  const { before, text, after } = mention;
  const quantity = after.startsWith(":") && /^[^c].*s$/i.test(text) ? readStatedCount(before, after) : null;
  if (!quantity || quantity.after < after.trimEnd().length) return null;
  return { options: optionsOf(unitOf(text), quantity, "text"), range: widen(mention, 0, quantity.after) };
}

function readNumberFirst(task: TaskText, mention: Mention): Demand<LengthOptions> | null {
  let quantity = readQuantity(mention.before, mention.after) ?? readArticle(mention);
  if (!quantity || isCountedAsItems(task, mention)) return null;
  const lead = mention.before.slice(0, -quantity.before);
  const unit = unitOf(mention.text);
  // "between 100 words and 150 words" is read at its second number.
  if (/\bbetween \S+ $/i.test(mention.before)) return null;
  // "using only 10 words" sets a ceiling.
  if (unit === "words" && quantity.kind === "bare" && /\b(?:only|just) \S+ $/i.test(mention.before))
    quantity = { ...quantity, kind: "bounded", min: undefined };
  const scope = scopeOf(task, unit, quantity, lead, mention.after.slice(quantity.after));
  if (!scope) return null;
  const reach = Math.max(quantity.reach, mention.before.length - lead.length + (scope.before ?? 0));
  return {
    options: { ...optionsOf(unit, quantity, scope.per), ...(scope.orPerItem && { orPerItem: true }) },
    range: widen(mention, reach, quantity.after + (scope.after ?? 0)),
  };
}

/** "A list of 5 words" is five items, however long each is. */
function isCountedAsItems(task: TaskText, { text, range: [, end] }: Mention): boolean {
  const noun = text.toLowerCase();
  return readCounts(task).some(
    ({ options, range }) => options.noun === noun && range[0] < end && end <= range[1],
  );
}

function readUnitFirst(mention: Mention): Demand<LengthOptions> | null {
  const quantity = readQuantity(mention.before + mention.text, mention.after);
  if (!quantity || /capital|caps|\b(?:each|every|per)\b/i.test(mention.before + mention.text + mention.after))
    return null;
  const unit = unitOf(mention.groups.many ?? mention.groups.one ?? mention.groups.most ?? "");
  const isLimit = quantity.kind === "bare" && /limit|\bmax/i.test(mention.before.slice(-10) + mention.text);
  const options = optionsOf(
    unit,
    isLimit ? { ...quantity, kind: "bounded", min: undefined } : quantity,
    "text",
  );
  return {
    options,
    range: widen(mention, /\bmax\w* $/i.exec(mention.before)?.[0].length ?? 0, quantity.after),
  };
}

function optionsOf(unit: LengthUnit, quantity: Quantity, per: LengthOptions["per"]): LengthOptions {
  const { kind, max = 0 } = quantity;
  // Nobody who asks for "a 500-word essay" means exactly 500, but "a six-word story" is exact.
  const isRough =
    kind === "about" || (kind === "bare" && max > 12 && (unit === "words" || unit === "characters"));
  return isRough && max > 0 ? { unit, about: max, per } : { unit, ...boundsOf(quantity), per };
}

/** Lengths that no one text could meet are about different parts of it, which cannot be told apart. */
function conflictingUnits(lengths: LengthOptions[]): Set<string> {
  const allowed = new Map<string, [number, number]>();
  for (const { unit, per, about, min = (about ?? 0) * 0.9, max = (about ?? Infinity) * 1.1 } of lengths) {
    const [low, high] = allowed.get(unit + per) ?? [0, Infinity];
    allowed.set(unit + per, [Math.max(low, min), Math.min(high, max)]);
  }
  return new Set([...allowed].filter(([, [low, high]]) => low > high).map(([key]) => key));
}
