import type { Range } from "../../text/range";

/** How an answer stands to one reference. */
export interface Comparison {
  /** Null where code cannot tell. */
  agrees: boolean | null;
  /** The one number or label that the answer settles on. */
  given?: string;
  /** What the answer gave, in a few words. */
  measured: string;
  range?: Range;
  /** Set where the reply holds the answer and nothing else. */
  alone?: boolean;
}

/** Whether nothing but marks stands around a part of a text. */
export function standsAlone(text: string, [start, end]: Range): boolean {
  return !/[\p{L}\p{N}]/u.test(text.slice(0, start) + text.slice(end));
}
