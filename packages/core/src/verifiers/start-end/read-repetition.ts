import { anyOf, lazyPattern, someWords } from "../../text/pattern";
import { isNegated } from "../../wording/clauses";
import { findMentions, type Mention, sentenceOf } from "../../wording/find-mentions";
import { readTerms } from "../../wording/read-terms";
import type { TaskText } from "../../wording/task-text";
import { quotation, taskWording } from "../../wording/task-wording";
import type { Demand } from "../verifier";
import type { StartEndOptions } from "./start-end-options";

const repeating = lazyPattern(
  String.raw`\b(?:repeat(?:ing)?|restat(?:e|ing)|echo(?:ing)?|copy(?:ing)?)${anyOf(
    // "repeat the exact request", "repeat all the text above"
    String.raw` ${someWords(4)}(?:request|prompt|question|instructions?|sentence|text|line|query|task|message|above)\b`,
    String.raw` (?:it|this)\b`,
    `(?=:? ${quotation})`,
  )}`,
  "gi",
);
const comesFirst = lazyPattern(String.raw`\b(?:first|before|beginning|start|begin|then|after that)\b`);
const pointsDown = lazyPattern(String.raw`\b(?:below|following|that follows)\b`);
const unchanged = lazyPattern(
  String.raw`word(?:-| )(?:for|by)(?:-| )word|verbatim|exact|without (?:any )?chang|unchanged|as(?: it)? is|\brepeat`,
);

/** "First repeat the request word for word": the text must start with the part of the task that is meant. */
export function readRepetition(task: TaskText): Demand<StartEndOptions> | null {
  if (!/repeat|restat|echo|copy/i.test(task.instructions)) return null;
  const mention = findMentions(task, repeating()).find((found) => {
    const sentence = sentenceOf(found);
    if (/\bown words\b|\b(?:times|twice|back to)\b/i.test(sentence) || isNegated(found.before.slice(-16)))
      return false;
    // Only a whole request is known for certain, and not "the second sentence" of it.
    if (/\b(?:first|second|third|last|final)\b/i.test(found.text)) return false;
    return (
      unchanged().test(sentence) &&
      comesFirst().test(task.instructions.slice(found.range[0] - found.before.length, found.range[1] + 120))
    );
  });
  const starts = mention && repeatedText(task, mention).trim();
  return mention && starts ? { options: { starts }, range: mention.range } : null;
}

function repeatedText(task: TaskText, mention: Mention): string {
  const quoted = readTerms(task, mention.range[1]);
  if (quoted?.quoted) return quoted.terms[0] ?? "";
  const start = mention.range[0] - mention.before.length;
  const lineStart = task.text.lastIndexOf("\n", start) + 1;
  const above = task.text.slice(0, task.text.slice(0, lineStart).trim() ? lineStart : start).trim();
  if (above && !pointsDown().test(sentenceOf(mention))) return above;
  const rest = taskWording(task).text.slice(mention.range[1]);
  const gap = /\n[ \t\r]*\n/.exec(rest) ?? /\n|(?<=[.:]) /.exec(rest);
  return gap ? task.text.slice(mention.range[1] + gap.index) : "";
}
