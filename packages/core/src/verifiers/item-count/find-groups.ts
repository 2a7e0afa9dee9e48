import type { Document } from "../../text/document";
import { type Group, holdsName } from "./group";
import { jsonGroups } from "./json-groups";
import { fits, type ItemCountOptions } from "./options";
import { outline } from "./outline";
import { outlineGroups } from "./outline-groups";
import { tableGroups } from "./table-groups";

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
