import type { Bounds } from "../text/bounds";
import type { ClauseFacts } from "../wording/clause-facts";
import type { Meaning } from "../wording/vocabulary";

type Options = Record<string, unknown>;

/** What code can find in a clause for a check to be made of. A clause with none is never put to a planner. */
export const materials = ["numbers", "terms", "commas", "lowercase", "uppercase", "json", "paths"] as const;

/** A number of the clause, once code has held the planner's reading of it against the clause's words. */
export interface ProposedCount {
  bounds: Bounds;
  number: number;
  /** `about` where a word says so, and `bare` where no word says how exact it is. */
  precision: "about" | "bare" | "stated";
  /** Null for the whole answer. */
  per: "item" | "paragraph" | "sentence" | "line" | null;
  /** The word after the number and its unit. */
  noun: string | undefined;
  /** It follows another number so closely that it may be for each or for all: "5 ideas de 20 palabras". */
  mayBeForEach: boolean;
}

export interface ProposableCount {
  /** The unit. */
  name: Meaning | "items";
  from: "numbers";
  /** With a word of one of these, the count may be of a part of the answer. */
  excludes?: Meaning[];
  /** Or why not, as text. */
  options(count: ProposedCount): Options | string;
}

export interface ProposableForm {
  name: string;
  from: Exclude<(typeof materials)[number], "numbers">;
  /** What the planner is told that it means. Forms with the same hint share a line. */
  hint: string;
  /** The clause must have a word of each of these, and none of `excludes`. */
  needs: Meaning[];
  excludes: Meaning[];
  /** A number in the clause says how many times. */
  counted?: boolean;
  /** It holds in a clause about marks or letters too. */
  besideMarks?: boolean;
  /** Null where the clause does not give what it needs. */
  options(facts: ClauseFacts, times?: Bounds): Options | null;
}

export type Proposable = ProposableCount | ProposableForm;

export const ofPart: Meaning[] = ["each", "paragraphs", "sections", "lines"];
export const wholeForm = "the form of the whole answer";
