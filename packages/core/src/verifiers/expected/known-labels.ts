import { allMatches } from "../../text/all-matches";
import { oneOf } from "../../text/word-list";
import { mostLabels } from "./expected-options";

/** A label with the other ways to give it, such as an option's letter and its words. */
export interface Label {
  /** Alike however a case spells it, so that a batch can count by it. */
  name: string;
  forms: string[];
}

/** "Technical_Support." and "technical support" are one label. "C++" and "C" are two, and so are "A-" and "A". */
export function labelKey(label: string): string {
  return label
    .toLowerCase()
    .replace(/^[\s"'“‘`*([]+|[\s"'”’`*)\].!]{1,20}$/g, "")
    .replace(/[\s_]+|(?<=\S)-(?=\S)/g, " ");
}

const families = [
  "yes/true no/false",
  "positive negative neutral mixed",
  "entailment contradiction neutral",
  "spam ham not_spam",
  "safe unsafe",
  "valid invalid",
  "correct incorrect",
  "relevant irrelevant",
  "pass fail",
  "low medium high",
  "a b c d e",
].map((family) => family.split(" ").map((forms) => forms.split("/").map(labelKey)));

/** "A) Mars", on lines of their own or in a row. */
function letteredOptions(prompt: string): string[][] {
  const option = /(?<!\S)\(?([A-J])[).:] +(\S.{0,200}?)(?=,? +(?:or )?\(?[A-J][).:] |$)/gim;
  const options = allMatches(prompt, option).map(([, letter = "", words = ""]) =>
    [letter, words].map(labelKey),
  );
  const start = options.findLastIndex(([letter], index) => letter === "a" && options[index + 1]?.[0] === "b");
  return start < 0 ? [] : options.slice(start);
}

const word = String.raw`[\p{L}\p{N}][\p{L}\p{N}_+#-]{0,40}`;
const filler = oneOf(
  "or, and, as, is, to, in, into, of, for, the, a, an, based, with, only, either, this, it, from, on",
);
const quoted = String.raw`["'“‘\x60][^"'”’\x60\n]{1,40}["'”’\x60]`;
const plain = String.raw`(?!${filler}\b)${word}`;
const item = `(?:${quoted}|${plain}(?: ${plain}){0,2})`;
const separator = "(?:,? or |, | ?[/|] ?)(?:an? )?";
const inlineList = new RegExp(
  String.raw`(?<![\p{L}\p{N}])${item}(?:${separator}${item}){1,${mostLabels}}`,
  "giu",
);

/** The lists in a prompt that offer a choice, in a sentence or as bullets. */
function offeredLists(prompt: string, wanted: string): string[][] {
  const inline = allMatches(prompt, inlineList).flatMap(({ 0: list, index }) => {
    const isOffered =
      / or |[/|]/.test(list) || /(?:[:[(]|one of) ?$/.test(prompt.slice(Math.max(0, index - 8), index));
    const [first = "", ...rest] = list.split(new RegExp(separator, "i")).map(labelKey);
    // Nothing shows where the first one begins, unless it is the wanted one.
    const opening = ` ${first}`.endsWith(` ${wanted}`)
      ? wanted
      : /^\W/.test(list)
        ? first
        : first.replace(/^.* /, "");
    return isOffered ? [[opening, ...rest]] : [];
  });
  const bulleted = allMatches(prompt, /(?:^ {0,4}(?:[-*•]|\d{1,2}[.)]) .+\n?){2,100}/gm).map(([list]) =>
    list
      .trim()
      .split("\n")
      .map((line) => labelKey(line.replace(/^\s*\S+ /, "").split(/:| [-–—(]/)[0] ?? "")),
  );
  return [...inline, ...bulleted];
}

/** The wanted label first, and then its rivals: those `given`, those that the prompt offers, and its usual ones. */
export function knownLabels(reference: string, prompt: string, given: string[] = []): Label[] {
  const wanted = labelKey(reference);
  const options = letteredOptions(prompt);
  const chosen = options.find(
    ([letter, words]) =>
      wanted === letter || wanted === words || wanted.replace(/[).:] /, " ") === `${letter} ${words}`,
  );
  if (chosen)
    return [chosen, ...options.filter((other) => other !== chosen)].map((forms) => ({
      name: forms[0]?.toUpperCase() ?? "",
      forms,
    }));

  const offered = offeredLists(prompt, wanted).find((list) => list.includes(wanted)) ?? [];
  const family = families.find((labels) => labels.some((forms) => forms.includes(wanted))) ?? [];
  const spelling = Math.max(0, ...family.map((forms) => forms.indexOf(wanted)));
  const labels: Label[] = [];
  for (const name of [reference, ...given, ...offered, ...family.map((forms) => forms[spelling] ?? "")]) {
    const key = labelKey(name);
    if (key === "" || labels.some(({ forms }) => forms.includes(key))) continue;
    labels.push({
      name: key.length === 1 ? key.toUpperCase() : key,
      forms: family.find((forms) => forms.includes(key)) ?? [key],
    });
  }
  return labels;
}

/** Whether the suite or the prompt has listed every label. Yes and no have too many other words. */
export function isClosed([wanted]: Label[], prompt: string, given: string[] = []): boolean {
  const [key = ""] =
    wanted?.forms.includes("yes") || wanted?.forms.includes("no") ? [] : (wanted?.forms ?? []);
  return [given.map(labelKey), ...offeredLists(prompt, key)].some(
    (list) => list.length > 1 && list.includes(key),
  );
}
