import type { Document } from "../../text/document";
import type { Range } from "../../text/range";
import { onlyFence } from "./data-readings";
import { mentions } from "./framing";
import { type Group, holdsName } from "./group";
import { isJson, keyed, membersOf } from "./json-members";
import { fits, type ItemCountOptions } from "./options";
import { outline } from "./outline";
import { outlineGroups } from "./outline-groups";
import type { Answer } from "./reading";
import { tableGroups } from "./table-groups";

const deepest = 3;

/** The keys or records of a JSON answer, each with the array that it holds. Null for any other answer. */
function jsonGroups({ document, options: { noun } }: Answer): Group[] | null {
  const { text } = document;
  const [from, to] = onlyFence(document)?.content ?? [0, text.length];
  const source = text.slice(from, to);
  if (!/^[[{]/.test(source.trimStart()) || !isJson(source)) return null;
  const opens = (member: Range, marks: string): boolean =>
    marks.includes(text.charAt(keyed(text, member).start));
  const inside = (member: Range): Range[] => membersOf(text, keyed(text, member).start);

  let members = membersOf(text, from + source.search(/[[{]/));
  // {"title": "…", "cities": […]} only wraps the groups.
  for (let depth = 0; depth < deepest; depth++) {
    const [only, second] = members.filter((member) => opens(member, "[{"));
    if (!only || second || !inside(only).some((member) => opens(member, "[{"))) break;
    members = inside(only);
  }
  return members
    .filter((member) => opens(member, "[{"))
    .map((range) => {
      const fields = opens(range, "{") ? inside(range) : [];
      const arrays = opens(range, "[") ? [range] : fields.filter((field) => opens(field, "["));
      const named = arrays.find((array) => mentions(keyed(text, array).key.replaceAll("_", " "), noun));
      const list = named ?? (arrays.length === 1 ? arrays[0] : undefined);
      const label = fields.find((field) => opens(field, '"'));
      const name = keyed(text, range).key || (label ? text.slice(keyed(text, label).start, label[1]) : "");
      const items = list ? inside(list).map((item) => ({ text: text.slice(...item), range: item })) : null;
      return { text: name.slice(0, 300).replace(/^"|"\s*:?\s*$/g, ""), range, items };
    });
}

/** "General tips" after the cities is not one more city. */
const forAll = /^(?:\S+ ){0,2}(?:general|overall|bonus|extra)\b|\b(?:for|to) (?:both|all)\b/i;

/** The groups of a document, each with its items. Null when they cannot be told. */
export function findGroups(document: Document, options: ItemCountOptions): Group[] | null {
  const answer = { document, entries: outline(document), options, path: null };
  const json = jsonGroups(answer);
  const fewest = (options.groupNames?.length ?? options.groupCount) === 1 ? 1 : 2;
  const divisions = (json ? [json] : [...outlineGroups(answer), tableGroups(answer)]).filter(
    (groups) => groups.length >= fewest && groups.filter(({ items }) => items).length >= groups.length / 2,
  );
  for (const groups of divisions) {
    const named = byName(groups, options.groupNames ?? []);
    if (named) return named;
  }
  const [outermost, ...others] = divisions.map((groups) => {
    const own = groups.filter(({ text }, index) => index < groups.length - 1 || !forAll.test(text));
    return own.length >= fewest ? own : groups;
  });
  const allFit = (groups: Group[]): boolean =>
    groups.every(({ items }) => items && fits(items.length, options));
  // Cities under countries look the same as sub-points under tips.
  return !outermost || (!allFit(outermost) && others.some(allFit)) ? null : outermost;
}

/** Those of the groups that bear the names. Null unless every name has a group to itself. */
function byName(groups: Group[], names: string[]): Group[] | null {
  // "New Mexico" does not stand for "Mexico" when both are asked for.
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  const owners = groups.map(({ text }) => {
    const [name, ...others] = longestFirst.filter((candidate) => holdsName(text, candidate));
    return name && others.every((other) => holdsName(name, other)) ? name : undefined;
  });
  const isWhole = names.length > 0 && names.every((name) => owners.includes(name));
  return isWhole ? groups.filter((_, index) => owners[index]) : null;
}
