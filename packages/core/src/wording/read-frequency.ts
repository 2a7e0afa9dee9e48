import { lazyPattern } from "../text/pattern";
import { number } from "./number";
import { type Quantity, readQuantity } from "./read-quantity";

const times = lazyPattern(
  String.raw`\b(?:times?|(?:use|mention|occurrence|appearance|occasion)s|occurrence|(?<=once|twice|thrice))\b|(?<=once|twice|thrice)\b|(?<=\d)x(?=$|[.,;)]| (?:or|at|in|max|min|and|but)\b)`,
  "gi",
);
const secondLimit = lazyPattern(String.raw`^,? (?:but|and) (?:no |not )?(?:at|more|less|fewer)\b`);
const otherSubject = lazyPattern(
  String.raw`(?:\band|,) (?:the |a |an )?(?:key)?(?:word|letter|phrase)s?\b|\bthat\b`,
);
const limitsUses =
  /^ (?:to|needs?|gets?|on) (?:(?:at least|at most|exactly|(?:no )?\w+ than) )?\w+ (?:or \w+ )?$/i;
// "twice as fast", "three times larger"
const comparison = lazyPattern(
  String.raw`^ (?:as (?!an?\b|the\b|part\b|well\b)|(?:fast|slow|larg|bigg|small|high|low|long|cheap|bett)er\b)`,
);

/** How often something is to occur, from the words after it: "… should appear at least twice". */
export function readFrequency(before: string, after: string): Quantity | null {
  let found: Quantity | null = null;
  for (const { 0: unit, index } of after.slice(0, 110).matchAll(times())) {
    const lead = after.slice(0, index);
    const end = index + unit.length;
    if (found ? !secondLimit().test(after.slice(found.after)) : otherSubject().test(lead)) break;
    // "…to two uses" counts the word, and "…and list two uses" does not.
    if (/^[amou]/i.test(unit) && !limitsUses.test(lead)) continue;
    if (comparison().test(after.slice(end))) continue;
    const quantity = readQuantity(`${before} ${lead}`, after.slice(end));
    if (quantity)
      found = Object.assign(found ?? {}, quantity, { before: 0, reach: 0, after: end + quantity.after });
  }
  return found ?? readOccurrences(before);
}

const afterthought = lazyPattern(String.raw`^[^,]{0,40}, [a-z\s]{0,24}?${number}(?= (?:of them|such)|\s?$)`);

/** A limit added after the thing that it limits: "…, but no more than 5", "…, at least 4 of them". */
export function readAfterthought(after: string): Quantity | null {
  const words = afterthought().exec(after)?.[0];
  const quantity = words ? readQuantity(words) : null;
  return words && quantity?.kind === "bounded"
    ? { ...quantity, before: 0, reach: 0, after: words.length }
    : null;
}

const statedCount = lazyPattern(
  String.raw`^(?::|[^,]{0,30}? (?:should|must|has to) be) [a-z\s]{0,16}?${number}(?= (?:at|or|max|min)|\s?$)`,
);

/** A count that follows the name of what it counts: "The number of hashtags should be 3", "Hashtags: 3 at most". */
export function readStatedCount(before: string, after: string): Quantity | null {
  const isNamed = after.startsWith(":") ? /^\W{0,4}$/.test(before) : /\bnumber of $/i.test(before);
  const words = isNamed ? statedCount().exec(after)?.[0] : undefined;
  const quantity = words ? readQuantity(words, after.slice(words.length)) : null;
  return words && quantity
    ? { ...quantity, before: 0, reach: 0, after: words.length + quantity.after }
    : null;
}

// "at least 3 occurrences of the…"
const occurrencesOf = lazyPattern(" (?:(?:occurrences?|instances?|uses?|mentions?) )?of (?:the )?$");

function readOccurrences(before: string): Quantity | null {
  const words = occurrencesOf().exec(before);
  const quantity = words && readQuantity(before.slice(0, words.index));
  if (!words || quantity?.kind !== "bounded") return null;
  return { ...quantity, before: 0, reach: words[0].length + quantity.reach, after: 0 };
}
