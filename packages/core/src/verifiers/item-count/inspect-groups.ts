import { excerpt, formatNumber, listOf, plural } from "../../text/format";
import type { Evidence, Observation } from "../verifier";
import { findGroups } from "./find-groups";
import { type Group, holdsName } from "./group";
import { amountOf, describeAmount, describeCount, fits, type ItemCountOptions } from "./options";

const mostNamed = 3;

/** Holds every group of the answer to the count. A failure marks the groups that miss it. */
export function inspectGroups({ deliverable }: Evidence, options: ItemCountOptions): Observation {
  const {
    min,
    max,
    unit,
    noun = unit,
    group = "group",
    groupNames = [],
    groupCount = groupNames.length,
  } = options;
  const expected = { min: min ?? null, max: max ?? null };
  const asked = `Asked for ${describeCount(options)}`;
  const unclear = (why: string): Observation => ({
    status: "inconclusive",
    expected,
    message: `${asked}, and ${why}`,
    repair: `Give each ${group} a heading, with its ${noun} in a list under it.`,
  });
  const failed = (gave: string, details: Partial<Observation>): Observation => ({
    status: "failed",
    expected,
    message: `${asked}, gave ${gave}`,
    repair: `You gave ${gave}; the task asks for ${describeCount(options)}. Give the whole answer again, with ${describeAmount(options)} in every one.`,
    ...details,
  });

  const groups = findGroups(deliverable, options) ?? [];
  const wrong = groups.flatMap((one, index) =>
    one.items && !fits(one.items.length, options)
      ? { range: one.range, count: one.items.length, name: nameOf(one, index, options) }
      : [],
  );
  const [first] = wrong;
  // With more groups than were asked for, those that miss the count may be something else.
  if (first && groupCount > 0 && groupNames.length === 0 && groups.length - wrong.length >= groupCount)
    return unclear(`the answer has ${plural(groups.length, "group")}, of which some have that many`);
  if (first) {
    const listed = wrong.slice(0, mostNamed).map(({ count, name }) => `${formatNumber(count)} for ${name}`);
    if (wrong.length > mostNamed)
      listed.push(`the wrong number for ${formatNumber(wrong.length - mostNamed)} more`);
    return failed(listOf(listed), {
      observed: first.count,
      measured: `${amountOf(first.count, unit)} for ${first.name}`,
      range: first.range,
      items: wrong.map(({ range }) => range),
    });
  }

  const untitled = groupNames.filter((name) => !groups.some(({ text }) => holdsName(text, name)));
  const absent = untitled.filter((name) => !holdsName(deliverable.text, name));
  // An answer that has none of the names may have them in other words.
  if (groups.length < groupCount && absent.length > 0 && absent.length < groupNames.length)
    return failed(`none for ${listOf(absent)}`, { observed: 0, measured: `none for ${listOf(absent)}` });
  if (groups.length === 0) return unclear("the answer has no structure that shows its groups");
  if (untitled.length > 0) return unclear(`no group is named ${listOf(untitled)}`);
  const all = plural(groups.length, "group");
  const items = groups.map(({ range }) => range);
  if (groups.length < groupCount) return failed(all, { measured: all, range: items.at(-1), items });
  const unread = groups.findIndex((one) => !one.items);
  const uncounted = groups[unread];
  if (uncounted) return unclear(`those for ${nameOf(uncounted, unread, options)} cannot be told apart`);
  return {
    status: "passed",
    expected,
    observed: groups[0]?.items?.length,
    measured: `${all} within it`,
    message: `${asked}, kept to it in ${all}`,
    items,
  };
}

/** A stanza has only its first line for a name. */
function nameOf({ text }: Group, index: number, { unit, group = "group" }: ItemCountOptions): string {
  return text === "" || unit === "lines"
    ? `${group} ${index + 1}`
    : `"${excerpt(text.replace(/:$/, ""), 30)}"`;
}
