import type { Bytes } from "./frames";

/** A change to the member at `path`. Objects on the way are made where they are missing. */
export type Edit = { path: string[]; set: unknown } | { path: string[]; append: unknown[] };

const bytesOf = (value: unknown): Bytes => Buffer.from(JSON.stringify(value)).toString("latin1");

/** Edits a valid JSON object and keeps every other byte, where parsing it would round large integers. */
export function editJson(object: Bytes, edit: Edit): Bytes {
  const [name = "", ...path] = edit.path;
  const range = findMember(object, name);
  const old = range ? object.slice(...range).trim() : "";
  let value: Bytes;
  if (path.length > 0) value = editJson(old.startsWith("{") ? old : "{}", { ...edit, path });
  else if ("set" in edit) value = bytesOf(edit.set);
  else value = extend(old.startsWith("[") ? old : "[]", "]", bytesOf(edit.append).slice(1, -1));
  if (!range) return extend(object, "}", `${bytesOf(name)}:${value}`);
  return object.slice(0, range[0]) + value + object.slice(range[1]);
}

function extend(json: Bytes, closer: string, added: Bytes): Bytes {
  const end = json.lastIndexOf(closer);
  const comma = /^\s*[[{]\s*[\]}]/.test(json) ? "" : ",";
  return json.slice(0, end) + comma + added + json.slice(end);
}

/** Where a member's value lies. Of two with one name the last counts, as it does for a parser. */
function findMember(object: Bytes, name: string): [number, number] | null {
  const marks = /[{}[\]",:]/g;
  let found: [number, number] | null = null;
  let [depth, valueFrom, key] = [0, -1, ""];
  for (let mark = marks.exec(object); mark; mark = marks.exec(object)) {
    const [character] = mark;
    if (character === '"') {
      marks.lastIndex = endOfString(object, mark.index);
      if (valueFrom < 0) key = JSON.parse(object.slice(mark.index, marks.lastIndex));
    } else if (depth === 1 && character === ":") valueFrom = mark.index + 1;
    else if (depth === 1 && ",}".includes(character)) {
      if (key === name && valueFrom >= 0) found = [valueFrom, mark.index];
      valueFrom = -1;
    } else if ("{[".includes(character)) depth++;
    else if ("}]".includes(character)) depth--;
  }
  return found;
}

function endOfString(json: Bytes, start: number): number {
  let at = start + 1;
  while (at < json.length && json[at] !== '"') at += json[at] === "\\" ? 2 : 1;
  return at + 1;
}
