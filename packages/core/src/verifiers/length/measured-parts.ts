import type { Document } from "../../text/document";
import { trimRange } from "../../text/match-ranges";
import { unitRanges } from "../../text/measure-length";
import type { Range } from "../../text/range";
import { countItems, readingsOf } from "../item-count/count-items";
import { findGroups } from "../item-count/find-groups";
import { isClosing } from "../item-count/framing";
import { countOf, type ItemCountOptions } from "../item-count/options";
import { type Entry, outline, ranks } from "../item-count/outline";
import { isTitle } from "../item-count/passages";
import type { Item } from "../item-count/series";
import type { Evidence } from "../verifier";
import type { LengthOptions } from "./length-options";

/** A bullet, or a number with its label: "3.", "**Tip 3:**" */
const marker = /^(?:[-*+•]\s+|[#*\s]{0,8}(?:\p{L}{2,20} )?\d{1,4}[.):]\*{0,2}\s+)/u;

/** The parts that a length applies to. There are several sets when the answer can be divided in several ways. */
export function measuredParts(evidence: Evidence, per: Exclude<LengthOptions["per"], "text">): Range[][] {
  const { deliverable } = evidence;
  const isPlain = per === "paragraph" || per === "sentence" || per === "line";
  const found = isPlain
    ? [unitRanges(deliverable, `${per}s`)]
    : itemsOf(evidence, `${per}s`).map((items) => contents(deliverable, items));
  const divisions = found.filter((parts) => parts.length > 0);
  return divisions.length === 0 && per === "item" ? measuredParts(evidence, "paragraph") : divisions;
}

/** The plan's own count tells which of an answer's lists are the items. */
function itemsOf(
  { deliverable, deliverablePath, checks }: Evidence,
  unit: ItemCountOptions["unit"],
): Item[][] {
  const counts = checks
    .flatMap((check) => countOf(check) ?? [])
    .filter((count) => !count.embedded && count.unit !== "columns");
  const alike = counts.filter((count) => count.unit === unit);
  const meant = alike.length === 0 && unit === "items" ? counts.slice(0, 1) : alike;
  const inGroups = meant.filter(({ each }) => each);
  const counted = (inGroups.length > 0 ? inGroups : meant).flatMap(
    (count) =>
      (count.each
        ? findGroups(deliverable, count)?.flatMap(({ items }) => items ?? [])
        : countItems(deliverable, count, deliverablePath)) ?? [],
  );
  if (counted.length > 0) return [counted.sort((a, b) => a.range[0] - b.range[0])];
  return readingsOf(deliverable, { min: 1, unit }, deliverablePath).flatMap(({ items, guess }) =>
    guess ? [] : [items],
  );
}

/** What each item says: without its marker, and without a title that has text under it. */
function contents(document: Document, items: Item[]): Range[] {
  const { text } = document;
  const entries = outline(document);
  const positions = new Map(entries.map(({ range }, index) => [range[0], index]));
  return items.map(({ range }, index) => {
    const at = positions.get(range[0]) ?? -1;
    const first = entries[at];
    let end = range[1];
    // Bullets and labels are counted by their first line alone.
    if (first?.range[1] === end) {
      const limit = items[index + 1]?.range[0] ?? text.length;
      for (let next = at + 1; continues(entries[next], first, limit); next++)
        end = entries[next]?.range[1] ?? end;
    }
    if (first && isTitled(first) && first.range[1] < end) return trimRange(text, [first.range[1], end]);
    const lead = marker.exec(text.slice(range[0], Math.min(end, range[0] + 40)));
    return [range[0] + (lead?.[0].length ?? 0), end];
  });
}

function continues(entry: Entry | undefined, first: Entry, limit: number): boolean {
  if (!entry || entry.range[0] >= limit || entry.rank <= first.rank || entry.kind === "rule") return false;
  if (entry.rank !== ranks.leaf || !entry.afterBlank) return true;
  return isTitled(first) && !isClosing(entry.text);
}

function isTitled(entry: Entry): boolean {
  return (
    isTitle(entry) || (entry.rank === ranks.bold && entry.text.length < 60 && !/[.!?]$/.test(entry.text))
  );
}
