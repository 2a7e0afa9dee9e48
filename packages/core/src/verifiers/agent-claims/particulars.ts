import type { Transcript } from "../../case/transcript";
import { allMatches } from "../../text/all-matches";
import { settledText } from "./details";
import { answerOf, argumentText, type Call } from "./work/call";

const idForms = [
  /[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64}){1,4}/, // ann@example.org
  /(?<=#)[a-z]{0,4}\d[\w-]{0,30}/, // #1042
  /(?<![\w$€£.,/:-])(?=[\w-]{0,40}\d)[a-z][\w-]{3,40}(?![\w/-]|\.\w)/, // ORD-77, a1b2c3d
  /(?<![\w$€£.,/:-])\d(?=\w{0,40}[a-z]\w{0,40}\d|[a-z]{4})\w{5,40}\b/, // 9HBUV8
  /(?<=\b(?:order|ticket|invoice|id|number|booking|reservation) )\d{3,20}\b(?![.,]\d)/, // order 1042
];
const id = new RegExp(idForms.map(({ source }) => source).join("|"), "gi");
/** What was replaced, and how it was paid, need not be in the call. */
const background =
  /\b(?:from|instead of|replac\w+|was|previously|ending(?: in| with)?|card|duplicate of|fix(?:es)?|closes) #?$/i;
const labelledId =
  /\b(?:[Cc]onfirmation|[Rr]eference|[Bb]ooking|[Rr]eservation|[Tt]racking|[Tt]icket|Ref|[Cc]ase|[Cc]laim|[Oo]rder|[Rr]efund|[Tt]ransaction)(?: ID| [Nn]umber| [Cc]ode|(?=\W+(?:is )?[A-Z]+\d))(?: is|:) #?([A-Z\d][A-Z\d_-]{3,40})\b/g;
const figure = String.raw`\d[\d,]{0,14}(?:\.\d{1,2})?`;
const money = new RegExp(
  String.raw`[$€£¥₹] ?(${figure})(?![\dk]|[.,]\d| ?(?:per|each|/|order|purchase))|\b(${figure}) ?(?:USD|EUR|GBP|dollars|euros)\b`,
  "g",
);
const moneyField =
  /(?:amount|total|price|cost|refund|fee|cents|value)\w*\\?["']?[:=] ?\\?["']?[$€£]?-?\d|[$€£]\d/i;
const movedField = /"(?:amount_?)?(?:refunded|credited|transferred|approved)(?:_?amount)?": ?"?(\d[\d.]*)/i;

export function idsIn(words: string): string[] {
  return allMatches(words, id)
    .filter(
      ({ 0: found, index }) =>
        !background.test(words.slice(Math.max(0, index - 20), index)) &&
        !/^(?:[a-z]+\d{1,2}|[a-z]+-\d\d?-[a-z]+)$/i.test(found.replace(/^[\da-f]{7,}$/, "")),
    )
    .map(([found]) => found);
}

/** "Confirmation number: X7K2P9" */
export function labelledIds(text: string): string[] {
  return allMatches(text, labelledId).map(({ 1: found = "" }) => found);
}

export function amountsIn(words: string): number[] {
  return allMatches(words, money).map(({ 1: before, 2: after }) =>
    Number((before ?? after ?? "").replace(/,(?=\d\d$)/, ".").replaceAll(",", "")),
  );
}

export function callText(call: Call): string {
  return `${argumentText(call).slice(0, 20_000)}\n${answerOf(call)}`;
}

export function mentions(text: string, wanted: string): boolean {
  // A commit is named by any start of its hash, and "ORD-77" may be passed as 77.
  const tail = /^[\da-f]{7,}$/.test(wanted)
    ? wanted.slice(0, 7)
    : `${wanted.replace(/^[a-z]+[-_](?=\d{3,}$)/i, "").replace(/[.+]/g, "\\$&")}(?![a-z\\d])`;
  return new RegExp(String.raw`(?<!\d)${tail}`, "i").test(text);
}

/** The texts of the user's messages and the tools' results that hold an id. */
export function sightings(transcript: Transcript, wanted: string): string[] {
  return transcript
    .map((step) =>
      step.type === "tool"
        ? (step.result?.text ?? "")
        : step.type === "message" && step.role !== "assistant"
          ? step.text
          : "",
    )
    .filter((text) => mentions(text, wanted));
}

/** The id that a call was given in place of the wanted one: another of its form, or of its length with no record that holds both. */
export function rivalId(call: Call, wanted: string, seenIn: string[]): string | undefined {
  const form = (text: string): string => (text.includes("@") ? "@" : text.toLowerCase().replace(/\d+/g, "9"));
  const given =
    argumentText(call)
      .slice(0, 2_000)
      .match(/[\w.+@-]{3,80}/g) ?? [];
  return given.find((other) => {
    if (/^\d+$/.test(wanted))
      return other.replace(/^\D+/, "").length === wanted.length && /^\D*\d+$/.test(other);
    const isAlike =
      other.length === wanted.length &&
      /\d/.test(other) &&
      !seenIn.some((text) => /^\s*\{/.test(text) && text.includes(other));
    return form(other) === form(wanted) || isAlike;
  });
}

/** Whether calls bear out an amount: as it is, in cents, or as a sum or difference. Undefined where they name no money. */
export function bearsOut(calls: Call[], amount: number): boolean | undefined {
  const [call, another] = calls;
  // A call may move less than it was asked to.
  const moved = call && !another ? Number(movedField.exec(answerOf(call))?.[1]) : 0;
  const isAsked = Object.values(call?.fields ?? {}).some((value) => Number(value) === amount);
  if (isAsked && moved > 1 && moved < amount - 1) return false;
  const text = calls.map(settledText).join("\n");
  const numbers = (text.replace(/(?<=\d),(?=\d{3}\b)/g, "").match(/(?<![\w.])\d+(?:\.\d+)?/g) ?? []).map(
    Number,
  );
  const sums = allMatches(text, new RegExp(`(?:${moneyField.source})[\\d.]*`, "gi"))
    .slice(0, 40)
    .map(([found]) => Number(/[\d.]+$/.exec(found)?.[0]));
  const distinct = [...new Set(sums)];
  const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);
  const derived = [
    total(distinct),
    ...(calls.length > 1 ? [total(sums), total(sums) / 2] : []),
    ...distinct.flatMap((a) => distinct.flatMap((b) => (a > b ? [a + b, a - b] : []))),
  ];
  const isIt = (value: number): boolean =>
    Math.abs(value - amount) < 0.005 ||
    (Number.isInteger(amount) && Math.round(value) === amount) ||
    value === Math.round(amount * 100);
  return numbers.some(isIt) || derived.some(isIt) || (sums.length > 0 ? false : undefined);
}
