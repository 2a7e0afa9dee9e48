import type { Bounds } from "../../text/bounds";
import { anyOf, lazyPattern } from "../../text/pattern";
import { findMentions, sentenceOf } from "../../wording/find-mentions";
import { boundsOf, readQuantity } from "../../wording/read-quantity";
import type { TaskText } from "../../wording/task-text";
import type { Demand } from "../verifier";
import type { PartsOptions } from "./parts-options";
import { readSeparator, type Separator } from "./read-separator";

const partNoun = lazyPattern(
  String.raw`\b${anyOf(
    "paragraph|section|part|stanza|verse|step|scene|chapter|segment",
    "response|answer|version|option|alternative|variation|draft|example",
  )}s?\b`,
  "gi",
);
const pluralNoun = /\b[a-z]{2,20}s\b/gi;
const notAPart =
  /^(?:asterisks|stars|dashes|hyphens|signs|symbols|marks|lines|words|sentences|times|characters|years|days|points|bullets|placeholders|as|is)$/i;

export function readParts(task: TaskText): Demand<PartsOptions>[] {
  const found = readSeparator(task);
  if (!found) return [];
  const distinct = /\b(?:different|distinct)\b/i.test(task.instructions);
  return [{ options: { separator: found.separator, ...countOf(task, found), distinct }, range: found.range }];
}

/** The count of whatever the separator's sentence names, or else the nearest count of parts. */
function countOf(task: TaskText, { mention, range }: Separator): Bounds {
  const sentence = sentenceOf(mention).toLowerCase();
  const counts = (pattern: RegExp) =>
    findMentions(task, pattern).flatMap(({ text, before, after, range: [start] }) => {
      const quantity = notAPart.test(text)
        ? null
        : readQuantity(before.replace(/(?<=\b(?:two|three|\d) )(?:[a-z]+ ){1,2}$/i, ""), after);
      const isNamed = sentence.includes(text.toLowerCase().replace(/s$/, ""));
      return quantity && quantity.max !== 1
        ? [{ quantity, isNamed, distance: Math.abs(start - range[0]) }]
        : [];
    });
  const candidates = [...counts(partNoun()), ...counts(pluralNoun).filter(({ isNamed }) => isNamed)];
  candidates.sort((a, b) => Number(b.isNamed) - Number(a.isNamed) || a.distance - b.distance);
  const anyCount = /\b(?:them|these|each|two)\b/.test(sentence) ? counts(pluralNoun) : [];
  const best = candidates[0] ?? (anyCount.length === 1 ? anyCount[0] : undefined);
  if (best) return boundsOf(best.quantity);
  if (/\b(?:the two|both)\b/.test(sentence)) return { min: 2, max: 2 };
  // A template with nothing left out shows how many parts there are.
  const template = task.text.slice(range[1]);
  const rules = template.match(/^[*=-]{3,20}$/gm)?.length ?? 0;
  return rules > 1 && !/^\W{0,2}(?:\.{3}|…|etc)/m.test(template)
    ? { min: rules + 1, max: rules + 1 }
    : { min: 2 };
}
