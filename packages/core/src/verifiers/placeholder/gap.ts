import type { Range } from "../../text/range";

/** A place where work is missing. */
export interface Gap {
  kind: "note" | "elision" | "empty body" | "filler" | "cut";
  range: Range;
}
