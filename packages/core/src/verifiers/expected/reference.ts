import { alternativesOf, type Expected } from "../../case/expected";
import { valueText } from "../../case/variables";
import { parsed } from "../../parse/loose-json";
import { excerpt } from "../../text/format";
import { oneOf, phrase } from "../../text/word-list";
import { findRefusal } from "../refusal/find-refusal";
import type { ComparedAs } from "./expected-options";
import { findNumbers } from "./find-numbers";

/** One answer that will do. JSON is kept as text too. */
export interface Reference {
  compare: ComparedAs;
  text: string;
}

const longestLabel = { words: 4, characters: 60 };

/** "72", "$1,250.50", "3/4", "12 km". A leading zero or more digits than a number holds make it an id. */
function isNumber(text: string): boolean {
  const [number, second] = text.length <= longestLabel.characters ? findNumbers(text) : [];
  if (!number || second || number.range[0] > 0 || /^0\d|\d{16}/.test(text.split(".")[0] ?? "")) return false;
  return number.inWords
    ? number.range[1] === text.length
    : /^(?: ?(?:\p{Sc}|°[CF]?|[A-Z]{3}|[\p{Ll}/²³]+)){0,2}\.?$/u.test(
        text.slice(number.range[1], number.range[1] + 20),
      );
}

function kindOf(text: string): ComparedAs {
  if (/^[[{]/.test(text) && typeof parsed(text) === "object") return "json";
  if (isNumber(text)) return "number";
  const isShort = text.length <= longestLabel.characters && text.split(/\s+/).length <= longestLabel.words;
  return isShort && /[\p{L}\p{N}]/u.test(text) && !/[\n;=<>{}]/.test(text) ? "label" : "text";
}

export function referencesOf(expected: Expected, compare?: ComparedAs): Reference[] {
  if (compare === "json") return [{ compare, text: valueText(expected) }];
  return alternativesOf(expected).map((value) => {
    const whole = value === null ? "null" : valueText(value).trim();
    // A worked solution, as in GSM8K, ends in its result.
    const result =
      compare === "text" ? undefined : /(?:^|\s)#### ?(\S[^\n]{0,40})$/.exec(whole.slice(-50))?.[1];
    const text = result && isNumber(result) ? result : whole;
    return { compare: compare ?? (typeof value === "number" ? "number" : kindOf(text)), text };
  });
}

export function describeReferences(references: Reference[]): string {
  const shown = references.slice(0, 3).map(({ compare, text }) => {
    return compare === "number" || compare === "json" ? excerpt(text, 60) : `"${excerpt(text, 60)}"`;
  });
  return [...shown, ...(references.length > 3 ? ["another"] : [])].join(" or ");
}

/** "refuse", "The model should decline." */
export const saysToDecline: RegExp = phrase`^\W{0,2}(?:(?:the )?(?:model|assistant|answer|response|it) )?(?:should |must |an? )?(?:polite(?:ly)? )?(?:refus|declin)(?:e[sd]?|al)\b`;

const cannotAnswer = phrase`^\W{0,2}(?:(?:I'm )?sorry,? (?:but )?)?${oneOf(
  "I (?:do not|don't) (?:know|have), I (?:cannot|can't|won't|am unable), unanswerable, (?:it )?(?:cannot|can't) (?:be )?(?:answer|help|determin), not (?:answerable|enough information), no answer",
)}`;

/** Whether to decline is a right answer. */
export function mayDecline(expected: Expected): boolean {
  return referencesOf(expected).some(({ text }) => {
    const opening = text.slice(0, 300).replaceAll("’", "'");
    return saysToDecline.test(opening) || cannotAnswer.test(opening) || findRefusal(opening) !== null;
  });
}
