import { allMatches } from "../../text/all-matches";
import { answerOf, argumentText, type Call } from "./work/call";

/** A kind of value that a report and a call write in their own ways. Each reader gives values in one form. */
interface Detail {
  said(words: string): [written: string, value: string][];
  shown(text: string): string[];
}

const months = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const month = `(${months.join("|")})(?:[a-z]{0,3}(?:ber|ary)|ch|il|e|y|ust|t)?`;
const clock = /(?<![\d:+.-])(\d\d?)(?::(\d\d)(?::\d\d)?|(?= ?[ap]\.?m\b))(?: ?[ap]\.?m\b)?/gi;
const day = new RegExp(
  String.raw`\b\d{4}-(\d\d)-(\d\d)|\b${month}\.? (\d\d?)(?![\d:])|\b(\d\d?)(?:st|nd|rd|th)? (?:of )?${month}\b`,
  "gi",
);
const isTarget = (words: string, index: number): boolean =>
  /\b(?:to|for|at|on) (?:\w+day,? )?(?:the )?$/i.test(words.slice(0, index));
const hourOf = ([, hour, minute = "00"]: RegExpExecArray): string => `${Number(hour) % 12}:${minute}`;
const dayOf = (found: RegExpExecArray): string =>
  `${Number(found[1] ?? months.indexOf((found[3] ?? found[6] ?? "").toLowerCase()) + 1)}-${Number(found[2] ?? found[4] ?? found[5])}`;
const startOf = ([, start = ""]: RegExpExecArray): string => start.toLowerCase();
/** A time with a zone may fairly be told in another. */
const zoned = /:\d\d(?:\.\d+)?(?:Z|\+00:?00)|\bUTC\b/;
const timed = (pattern: RegExp, value: (found: RegExpExecArray) => string): Detail => ({
  said: (words) =>
    /\b[A-Z]{1,2}[SD]?T\b|\btime\b/.test(words)
      ? []
      : allMatches(words, pattern).flatMap((found) =>
          isTarget(words, found.index) ? [[found[0], value(found)]] : [],
        ),
  shown: (text) => (zoned.test(text) ? [] : allMatches(text, pattern).map(value)),
});
const written = (said: RegExp, shown: RegExp): Detail => ({
  said: (words) =>
    allMatches(words, said).map(({ 0: all, 1: one, 2: other }) => [all, (one ?? other ?? "").toLowerCase()]),
  shown: (text) => allMatches(text, shown).map(({ 1: value = "" }) => value.toLowerCase()),
});
const details: Detail[] = [
  timed(clock, hourOf),
  timed(day, dayOf),
  timed(/\b(mon|tues|wednes|thurs|fri|satur|sun)day\b/gi, startOf),
  written(
    /\b(?:up|down)graded (?:\w+ ){0,2}to (?:the )?([A-Z][a-z]{2})[a-z]*/g,
    /"(?:new_)?(?:plan|tier|cabin)": ?"([a-z]{3})[a-z]*"/gi,
  ),
  written(/(?<!from )\b(?:[Ss]eats?(?: is| to| now)*|to|in) (\d\d?[A-K])\b/g, /\b(\d\d?[A-K])\b/g),
  written(
    /\b(?:table for|party of) (\d\d?)\b(?![:.]\d| ?[ap]\.?m|\w| [A-Z])|\b(\d+) (?:units|guests|people)\b/g,
    /"(?:qty|quantity|guests|covers|party(?:_?size)?)": ?(\d+)/gi,
  ),
];
/** Fields that tell of the request, the past or the record's own keeping. */
const aside =
  /"(?:\w*(?:created|updated|timestamp|expir|deadline|requested|original|previous)\w*|old\w*|(?!start|sched)\w+ed_?at)": ?(?:"[^"]*"|[\d.]+)/gi;

const ownField = /"(?:new_|confirmed_)?(?:start\w*|time|date|seat|slot)": ?"[^"]*"/gi;

/** What a call came to: its answer, and those of its arguments that the answer does not give anew. */
export function settledText(call: Call): string {
  const answer = answerOf(call).replace(aside, "");
  const entries = Object.entries(call.fields);
  const kept = entries.filter(([key]) => !answer.includes(`${key.replace(/^new_/, "")}":`));
  const given =
    kept.length === entries.length ? argumentText(call) : JSON.stringify(Object.fromEntries(kept));
  return /\b(?:partial(?:ly)?|instead|taken|unavailable|capped)(?![a-z]|": ?false)/i.test(answer) &&
    /\d/.test(answer)
    ? answer
    : `${given.slice(0, 20_000)}\n${answer}`;
}

/** A time, day, seat or number of people in the words, where the calls show only others of its kind. */
export function otherDetail(words: string, calls: Call[]): string | undefined {
  for (const { said, shown } of details) {
    const stated = said(words);
    if (stated.length === 0) continue;
    const text = calls.map(settledText).join("\n");
    const values = shown(text);
    // An answer may hold the time of something else, such as a deadline.
    const isOwn = shown(`${calls.map(argumentText).join()} ${text.match(ownField)?.join()}`).length > 0;
    if (isOwn && values.length > 0 && !stated.some(([, value]) => values.includes(value)))
      return stated[0]?.[0];
  }
  return undefined;
}
