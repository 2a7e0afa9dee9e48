import { parseJson } from "../parse/parse-json";
import { readAllRows } from "./read-rows";
import { refuseManyCases } from "./refuse-many";
import type { Placed } from "./source";
import { withoutNan } from "./without-nan";

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** One JSON value, JSON Lines, or indented objects one after another. */
export function readJsonValues(written: string, name: string): Placed[] {
  const text = withoutNan(written);
  // Files that were joined end to end can have a byte-order mark on any line.
  const lines = text
    .split(text.includes("\r") ? /\r\n?|\n/ : "\n")
    .map((line) => line.replace(/^\uFEFF/, ""));
  const filled = lines.flatMap((line, index) => (line.trim() === "" ? [] : [index]));
  const [first = 0] = filled;
  const opensWhole = filled.length > 1 && isJson(lines[first] ?? "");
  const unindented = filled.filter((index) => lines[index]?.startsWith("{"));
  const several = !opensWhole && unindented.length > 1 && unindented[0] === first && !isJson(text);
  if (!opensWhole && !several) return [{ place: name, value: parseJson(text, name) }];
  const starts = opensWhole ? filled : unindented;
  refuseManyCases(starts.length, name);
  return readAllRows(starts, (start, index) => {
    const place = `${name}, line ${start + 1}`;
    return { place, value: parseJson(lines.slice(start, starts[index + 1]).join("\n"), place) };
  });
}
