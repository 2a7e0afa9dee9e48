import type { Bounds } from "../text/bounds";
import { anyOf, lazyPattern, someWords } from "../text/pattern";
import { isNegated, lastClause } from "./clauses";
import { amountPattern, number, parseNumber } from "./number";
import { leading, type Relation, relationIn, relationPattern, trailing } from "./relations";

/** A number with the words that make it a limit. */
export interface Quantity extends Bounds {
  /** `bare` is a number with no such words, and `about` a rough one. Both have it as `min` and `max`. */
  kind: "bare" | "about" | "bounded";
  /** How many characters of the text before and after the unit were read. */
  before: number;
  after: number;
  /** `before`, and further back any words that turn the limit round or set it: "do not exceed", "limit it to". */
  reach: number;
}

const adjectives = anyOf(
  "very|short|long|brief|concise|full|complete|simple|clear|detailed|total|whole|separate|distinct",
  "different|unique|additional|relevant|text|key|main|important|more|(?:square.)?bracketed",
);

const endingIn = (numeral: string): (() => RegExp) =>
  lazyPattern(
    [
      String.raw`(?<![\w.,$#/]|(?<!top)-)(?:${relationPattern(leading, "l")}[\s*]{0,3}(?:(?:a )?total of |an? |in |for )?)?`,
      amountPattern(numeral),
      String.raw`\*{0,2}(?:[\s,(-]{0,3}${relationPattern(trailing, "t")}\)?)?(?:(?:-| )(?:${adjectives},? ){0,3})?$`,
    ].join(""),
  );
// Spelled numbers make up most of the pattern, which is slow to compile, and most tasks have only digits.
const quantityBefore = {
  spelled: endingIn(number),
  digits: endingIn(String.raw`(?:\d{1,3}k|\d{1,3}(?:,\d{3}){1,2}|\d{1,7})`),
};
const maySpell =
  /(?<![a-z])(?:on[ec]|tw|thr[ei]|thirt|thous|four|forty|fi[vf]|si[xn]|seven|eight|nin|ten|eleven|dozen|hundred|zero)/i;

const closes = String.raw`(?=\s?(?:$|[.,;:!?)])| (?:about|on|for|that|and|but|each|per|in|to|with|please)\b)`;
const limitAfter = lazyPattern(
  `^\\*{0,2}(?: long| in length| in total| total)?${anyOf(
    // "3 tips tops". In "3 tips, max two sentences" and "3 tips, limit jargon" the word starts something else.
    String.raw`(?:(?<apart>,? \(|,\s?| [-–—] )|[\s-]?)${relationPattern(trailing, "t")}(?!\w|(?: of)?:? ${number}\b)`,
    // "1 sentence or 2"
    ` or (?<high>${number})${closes}`,
  )}`,
);
// `limitAfter` is the slowest pattern to compile, and most tasks have none of its words.
const mayLimitAfter = lazyPattern(anyOf(" or ", ...Object.values(trailing)));
const closesHere = lazyPattern(`^${closes}`);
// "3 tips for sleep, tops"
const topic = lazyPattern(
  String.raw`^ (?:for|on|about|of|to|in|from)(?: (?!(?:and|but|with|each|per|${number})\b)[a-z'-]{1,20}){1,5}?(?=(?:,| \(| (?=at ))[a-z\s]{3,20}\)?[.!?]?$)`,
);
// "at least 100 and at most 200 words", "at least 3 tips but no more than 5"
const limitBefore = lazyPattern(",? (?:and|but) (?:no |not )?$");
const secondLimit = lazyPattern(
  String.raw`^(?:,? (?:and|but)|,) [a-z\s]{3,18} ${number}(?=\s?(?:$|[.,;!?)]))`,
);
// "Limit your answer to 50 words"
const limitedTo = lazyPattern(
  String.raw`\b(?:limit(?:ed)?|restrict(?:ed)?|keep|cap(?:ped)?) ${someWords(10)}(?:"{3,40} )?(?:to|at) $|\b(?:room|space) for $|^\s?you (?:only )?(?:have|get) $`,
);
// "It may not contain 4 or more sentences"
const deniedTo = lazyPattern("(?:not|n't|never) (?:contain|use|have|write|include|be|give|list) $");
// "Anything over 50 words will be rejected"
const refused = lazyPattern(
  String.raw`^ (?:(?:is|are|will be|would be|gets?) (?:too|rejected|cut|truncated|ignored|discarded|penali[sz]ed|not (?:allowed|accept\w{2,4}))|(?:won't|will not|don't|do not) (?:count|fit|do|work|be (?:read|accepted)))\b`,
);
/** A denial ends at its comma or at the next order: "No jargon, over 50 words", "Without notes list over 3". */
const endsDenial =
  /(?<!\b(?:not|never|n't)(?:,[^,]{1,40})?),|\bwithout (?:\w+ ){1,4}(?=list|name|give|write)/i;
const denial = /\b(?:(?:do|must|should) not|\w+n't|cannot|not|no|nothing|never|avoid|without)\b\D{0,40}$/i;

/** The quantity that `before` ends with. `after` is what follows its unit, as in "200 words or less". */
export function readQuantity(before: string, after = ""): Quantity | null {
  const quantity = readLimit(before, after);
  if (quantity?.kind !== "bounded" || (quantity.min !== undefined && quantity.max !== undefined))
    return quantity;
  const joint = limitBefore().exec(before.slice(0, -quantity.before));
  const earlier = joint && readLimit(before.slice(0, joint.index), "");
  const words = earlier ? "" : (secondLimit().exec(after.slice(quantity.after))?.[0] ?? "");
  const other = earlier ?? (words ? readLimit(words, "") : null);
  const { min, max } = { ...other, ...quantity };
  const isOpen = other?.min === undefined || other.max === undefined;
  if (!isOpen || min === undefined || max === undefined || min > max) return quantity;
  if (!joint || !earlier) return { ...quantity, min, max, after: quantity.after + words.length };
  const between = before.length - joint.index;
  return { ...quantity, min, max, before: between + earlier.before, reach: between + earlier.reach };
}

function readLimit(before: string, after: string): Quantity | null {
  const tail = before.slice(-90);
  const match = quantityBefore[maySpell.test(tail) ? "spelled" : "digits"]().exec(tail);
  if (!match?.groups?.low) return null;
  const { joint = "", ...numbers } = match.groups;
  const lead = before.slice(0, before.length - match[0].length);
  const opening = relationIn(match, "l");
  const closing = readClosing(after);
  const read = { before: match[0].length, reach: match[0].length, after: closing?.length ?? 0 };
  const bounded = (bounds: Bounds, more: Partial<Quantity> = {}): Quantity => ({
    kind: "bounded",
    ...bounds,
    ...read,
    ...more,
  });
  const low = parseNumber(match.groups.low);
  const high = parseNumber(numbers.high ?? closing?.high ?? match.groups.low);
  if (/[±/]/.test(joint)) return bounded({ min: Math.max(0, low - high), max: low + high });
  if (high < low || (/and/i.test(joint) && opening !== "between")) return null;
  const governed = (words: RegExp): Partial<Quantity> => {
    const found = words.exec(lead)?.[0] ?? "";
    // Another number between them was not read with this one.
    return /\d/.test(found) ? {} : { reach: read.before + found.trimStart().length };
  };

  if (opening === "more" || opening === "fewer") {
    const [allowed, ruledOut] =
      opening === "more" ? [{ min: low + 1 }, { max: high }] : [{ max: Math.max(0, high - 1) }, { min: low }];
    if (isNegated(lead.split(endsDenial).at(-1) ?? "")) return bounded(ruledOut, governed(denial));
    const refusal = after.length > 6 ? refused().exec(after) : null;
    return refusal ? bounded(ruledOut, { after: refusal[0].length }) : bounded(allowed);
  }
  const said = [relationIn(match, "t"), closing?.relation, opening];
  if (said.includes("atLeast"))
    return opening !== "atLeast" && deniedTo().test(lead)
      ? bounded({ max: Math.max(0, low - 1) }, governed(denial))
      : bounded({ min: low });
  if (said.includes("atMost")) return bounded({ max: high });
  if (high > low || said.includes("exactly")) return bounded({ min: low, max: high });
  if (said.includes("about")) return { kind: "about", min: low, max: low, ...read };
  if (limitedTo().test(lastClause(lead))) return bounded({ max: low }, governed(limitedTo()));
  // "from 5 sources" is no range, and its "from" belongs to the sentence.
  const own = read.before - (opening === "between" ? (numbers.lbetween?.length ?? 0) + 1 : 0);
  return { kind: "bare", min: low, max: low, ...read, before: own, reach: own };
}

/** The limit that follows a unit, at once or at the end of the sentence. */
function readClosing(after: string): { relation?: Relation; high?: string; length: number } | null {
  if (after === "" || !mayLimitAfter().test(after.slice(0, 250))) return null;
  const skipped = limitAfter().test(after) ? 0 : (topic().exec(after)?.[0].length ?? 0);
  const match = limitAfter().exec(after.slice(skipped));
  const length = skipped + (match?.[0].length ?? 0);
  if (!match || (match.groups?.apart && !closesHere().test(after.slice(length)))) return null;
  return { relation: relationIn(match, "t"), high: match.groups?.high, length };
}

export function boundsOf({ min, max }: Bounds): Bounds {
  return { ...(min !== undefined && { min }), ...(max !== undefined && { max }) };
}
