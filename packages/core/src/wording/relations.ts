import { anyOf } from "../text/pattern";

const relationNames = ["atLeast", "atMost", "more", "fewer", "exactly", "about", "only", "between"] as const;

export type Relation = (typeof relationNames)[number];

const isOf = "(?: length| word count)?(?: of| is|[.:])?";
const above = "(?:more|longer|greater|higher)";
const below = "(?:less|fewer|shorter|lower)";
const orEqual = (side: string): string => `${side} than or equal to|equal to or ${side} than`;
const nearly = "(?:just |slightly |a (?:bit|little) |well )?";

/** The words that make a limit of the number after them. */
export const leading: Record<Relation, string> = {
  atLeast: anyOf("at least|atleast", `(?:at )?(?:a )?min(?:imum)?${isOf}`, orEqual(above), ">=|≥"),
  atMost: anyOf(
    "at (?:the )?most|up to|upto|within|as many as",
    `(?:at )?(?:a )?max(?:imum)?${isOf}`,
    "(?:limit|cap)(?: of| is|:)",
    orEqual(below),
    "<=|=<|≤",
  ),
  more: anyOf(
    `${nearly}(?:${above} than|over|above)|beyond|exceed(?:s|ing)?|in excess of|upwards of`,
    "(?<=(?:run|go) )past|(?<=(?:not|n't) )top",
    "(?<!=)>", // but not the arrow "=>"
  ),
  fewer: anyOf(`${nearly}(?:${below} than|under|below)|(?<=stop )before|<`),
  exactly: anyOf("exactly|precisely"),
  about: anyOf(String.raw`about|around|approx(?:imately|\.)?|roughly|close to|nearly|almost|circa|[~≈]`),
  only: anyOf("only|just"),
  between: anyOf("between|from"),
};

const atThe = "at (?:the |a )?(?:very )?";

/** The words that make a limit of the number before them: "3 or more tips", "3 tips tops". */
export const trailing: Partial<Record<Relation, string>> = {
  exactly: anyOf(
    "exactly|precisely",
    "no (?:more|less|fewer)(?:,|,? and|,? n?or)? (?:no )?(?:more|less|fewer)",
  ),
  about: anyOf("or so|or thereabouts|ish|give or take|more or less|roughly|approx(?:imately)?"),
  atLeast: anyOf(
    String.raw`(?<!\s)\+|or (?:${above}|above|over)|and (?:up|above)`,
    `${atThe}(?:least|min(?:imum)?)|min(?:imum)?`,
  ),
  atMost: anyOf(
    `or (?:${below}|under|below)|${atThe}(?:most|max(?:imum)?)|max(?:imum)?|tops|limit|cap`,
    "is the (?:limit|max(?:imum)?)|(?:is|are) (?:enough|plenty)",
  ),
};

/** A pattern for any of the relations, with a group for each that is named after it. */
export function relationPattern(table: Partial<Record<Relation, string>>, prefix: string): string {
  return anyOf(...Object.entries(table).map(([name, words]) => `(?<${prefix}${name}>${words})`));
}

/** The relation that a match of `relationPattern` found. */
export function relationIn(match: RegExpExecArray | null, prefix: string): Relation | undefined {
  return relationNames.find((name) => match?.groups?.[prefix + name]);
}
