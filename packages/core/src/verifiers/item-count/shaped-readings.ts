import { isClosing, isOpening, withoutAsides } from "./framing";
import { type Entry, ranks } from "./outline";
import { isTitle, type Passage, paragraphs, separated, withoutFraming } from "./passages";
import type { Answer, Reading } from "./reading";
import { findSeries, type Item } from "./series";
import { structuredReadings } from "./structured-readings";

export function bullets({ entries, options }: Answer): Reading[] {
  const all = entries.filter(({ kind }) => kind === "bullet");
  if (options.everyBullet) return [{ items: all }];
  const outermost = all.filter(({ rank }) => rank === ranks.bullet);
  const numbered = entries.filter(({ rank }) => rank === ranks.numbered);
  return [{ items: [outermost, numbered, all].find((list) => list.length > 0) ?? [] }];
}

export function byTaskSeparator({ entries, document, options }: Answer): Reading[] {
  const parts = options.separator ? separated(entries, document.text, options.separator) : [];
  return parts.length > 0 ? [{ items: withoutFraming(parts) }] : [];
}

/** Entries such as "Section 2", whatever their level and emphasis. */
export function labelled(entries: Entry[], label = /./): Reading[] {
  const marked = entries.filter((entry) => entry.label !== undefined && label.test(entry.label));
  const alike = marked.filter((entry) => entry.label === marked[0]?.label);
  return alike.length > 1 || (alike.length === 1 && label.source !== ".") ? [{ items: alike }] : [];
}

export function lines({ entries }: Answer): Reading[] {
  const code = entries.filter(({ kind }) => kind === "code");
  const all = entries.filter(({ kind }) => kind !== "rule");
  if (code.length > all.length / 2) return [{ items: code }];
  const framed = withoutFraming(paragraphs(entries)).flatMap((passage) => passage.entries);
  const own = framed.filter(
    (entry, index) => !isTitle(entry) && !(index === 0 && entry.text.endsWith(":") && isOpening(entry.text)),
  );
  const [first, second, third] = own;
  const hasPlainTitle = first && second?.afterBlank && third && !third.afterBlank;
  if (hasPlainTitle) return [{ items: own.slice(1) }, { items: own }];
  // A line of verse may end in a colon, and then only looks like a title.
  return [{ items: own }, { items: framed.filter((entry) => !isTitle(entry) || entry.style === "colon") }];
}

/** The blocks of a poem or song, without its title and the remarks around it. */
export function verseBlocks(entries: Entry[]): Passage[] {
  const blocks = withoutFraming(paragraphs(entries)).filter((block) => !block.entries.every(isTitle));
  const stacked = blocks.filter((block) => block.entries.length > 1);
  return stacked.length >= blocks.length / 2 ? stacked : blocks;
}

export function isRefrain({ text }: Item): boolean {
  return /^\W?(?:chorus|bridge|intro|outro|refrain|hook)\b/i.test(text);
}

export function stanzas(answer: Answer): Reading[] {
  const { entries, options } = answer;
  const verses = verseBlocks(entries);
  const readings = [...labelled(entries, /verse|stanza/), ...byTaskSeparator(answer)];
  if (readings.length > 0)
    return options.separator && readings.length === 1 && (readings[0]?.items.length ?? 0) < verses.length
      ? [...readings, { items: verses }]
      : readings;
  const sung = verses.filter((verse) => !isRefrain(verse));
  // A verse is also a single line of poetry.
  const asLines = options.noun?.startsWith("verse") && verses.length === 1 ? lines(answer) : [];
  return [{ items: verses }, { items: sung }, ...asLines];
}

export function sections(answer: Answer): Reading[] {
  const { entries, document, options } = answer;
  const marked = [...labelled(entries, /^(?:section|part|chapter)$/), ...byTaskSeparator(answer)];
  if (marked.length > 0) return marked;
  const titled = (from: Entry[]): Reading[] =>
    findSeries(from)
      .filter(({ first }) => first.rank <= ranks.labelled)
      .sort((a, b) => b.members.length - a.members.length)
      .slice(0, 1)
      .map(({ members }) => ({ items: members.filter(({ body }, index) => index > 0 || body.length > 0) }));
  const ruled = withoutFraming(separated(entries, document.text));
  const readings = [...titled(entries), ...titled(withoutAsides(entries, options.noun))];
  if (ruled.length > 1) readings.push({ items: ruled });
  if (readings.length > 0) return readings;
  const blocks = withoutFraming(paragraphs(entries)).filter(({ text }) => !isClosing(text));
  return [...structuredReadings(entries, options), { items: blocks, guess: blocks.length > 1 }];
}
