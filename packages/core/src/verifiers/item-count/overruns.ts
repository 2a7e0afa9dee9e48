import { mayHoldFence } from "../../text/prose";
import { oneOf, phrase } from "../../text/word-list";
import type { Streaming } from "../streaming";
import { countItems, readingsOf } from "./count-items";
import { isOpening, mentions } from "./framing";
import { countOf, type ItemCountOptions } from "./options";
import { type Entry, outline } from "./outline";

/** Such a task may be answered with a long list first, and the counted one after it. */
const narrowsDown = phrase`\b${oneOf("brainstorm, then, pick, choose, select, shortlist, narrow, step by step")}\b`;

/** Data is counted only once it parses. */
const opensData = /^\s*[[{<]/;

/** Whether the list that opens an answer is so long that, however the answer goes on, the count is wrong. */
export function overruns(streaming: Streaming, options: ItemCountOptions): boolean {
  const { soFar, instructions, promptLines, checks } = streaming;
  if (options.max === undefined || options.each || options.embedded) return false;
  // The list may be that of another count, or go over the prompt's material line by line.
  const counts = checks.flatMap((check) => countOf(check) ?? []);
  const plain = counts.reduce((sum, { each, max = Infinity }) => (each ? sum : sum + max), 0);
  const most = counts.reduce((all, { each, max = Infinity }) => (each ? all * max : all), plain);
  const far = Math.max(2 * most + 15, promptLines);
  const { text } = soFar;
  if (text.split(options.separator ?? "\n").length <= far) return false;
  if (opensData.test(text) || mayHoldFence(text) || narrowsDown.test(instructions)) return false;

  const counted = countItems(soFar, options) ?? [];
  const start = counted[0]?.range[0] ?? 0;
  return (
    counted.length > far &&
    readingsOf(soFar, options).every(({ items, guess }) => guess || items.length > far) &&
    outline(soFar).every((entry) => entry.range[0] >= start || onlyIntroduces(entry, options))
  );
}

/** Under any other title the list may be the points of a first item, whose like are still to come. */
function onlyIntroduces({ kind, text, number, label }: Entry, { noun }: ItemCountOptions): boolean {
  if (number !== undefined || label !== undefined) return false;
  return kind === "prose" || kind === "row" || kind === "rule" || isOpening(text) || mentions(text, noun);
}
