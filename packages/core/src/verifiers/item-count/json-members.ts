import type { Range } from "../../text/range";

/** Where the members of the valid array or object at `open` stand, which `JSON.parse` does not tell. */
export function membersOf(source: string, open: number): Range[] {
  const ranges: Range[] = [];
  let start = open + 1;
  for (let at = start, depth = 0; depth >= 0 && at < source.length; at++) {
    const character = source[at];
    if (character === '"') for (at++; source[at] !== '"'; at++) at += Number(source[at] === "\\");
    else if (character === "[" || character === "{") depth++;
    else if (character === "]" || character === "}") depth--;
    if (depth >= 0 && (depth > 0 || character !== ",")) continue;
    const member = source.slice(start, at);
    if (member.trim()) ranges.push([at - member.trimStart().length, start + member.trimEnd().length]);
    start = at + 1;
  }
  return ranges;
}

/** An object's member as its key, with quotes and colon, and the offset of its value. An array's has no key. */
export function keyed(source: string, [from, to]: Range): { key: string; start: number } {
  const key = /^"(?:[^"\\]|\\.){0,200}"\s*:\s*/.exec(source.slice(from, to))?.[0] ?? "";
  return { key, start: from + key.length };
}

export function isJson(source: string): boolean {
  try {
    JSON.parse(source.trim());
    return true;
  } catch {
    return false;
  }
}
