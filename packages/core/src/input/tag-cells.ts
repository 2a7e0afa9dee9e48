import { parseTypedTags } from "../case/tags";
import { atPlace } from "../parse/at-place";
import { parseJson } from "../parse/parse-json";

const prefix = /^\s*tags?\s*[.:]\s*(?=\S)/i;

/** Whether a heading such as "tag:feature" says that its column is one tag. */
export const headsTag = (column: string): boolean => prefix.test(column);

export const tagOfColumn = (column: string): string => column.replace(prefix, "").trim();

/** "Tags" also heads plain words and lists of them, which have no names. */
export function holdsTags(cell: unknown): boolean {
  if (typeof cell === "string") return /^\s*\{|=/.test(cell);
  return typeof cell === "object" && cell !== null && !Array.isArray(cell);
}

/** A cell of JSON, or of `a=b, c=d`. */
export function readTagsCell(cell: string, place: string): unknown {
  return /^\s*\{/.test(cell) ? parseJson(cell, place) : atPlace(place, () => parseTypedTags(cell));
}
