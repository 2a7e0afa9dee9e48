import { lazyPattern } from "../../text/pattern";
import type { Range } from "../../text/range";
import { isNegated } from "../../wording/clauses";
import { findRequests, type Mention, sentenceOf } from "../../wording/find-mentions";
import { number, parseNumber } from "../../wording/number";
import type { TaskText } from "../../wording/task-text";

export interface Separator {
  separator: string;
  mention: Mention;
  range: Range;
}

const separating =
  /\b(?:separat\w{1,4}|seperat\w{1,4}|divid\w{1,3}|delimit\w{0,3}|split|between|follow(?:ing|ed))\b/gi;
const drawn = /\*{3,20}|-{3,20}|={3,20}|#{3,20}|_{3,20}|~{3,20}|\+{3,20}/;
const spelled = lazyPattern(
  String.raw`\b(?<count>${number}) (?<name>asterisk|star|dash|hyphen|equals? sign)`,
);
const symbols: Partial<Record<string, string>> = { a: "*", s: "*", d: "-", h: "-", e: "=" };
// "The texts below are separated by ---" describes the input.
const describesInput = lazyPattern(
  String.raw`\b(?:(?<!(?:like|as|shown|format|example) )below|above|input|i will|i'll|i have|following \w{2,20} (?:is|are)|delimited by)\b`,
);

export function readSeparator(task: TaskText): Separator | null {
  if (!drawn.test(task.text) && !/asterisk|dashes|hyphens|stars|equal/i.test(task.instructions)) return null;
  for (const mention of findRequests(task, separating)) {
    if (isNegated(mention.before) || describesInput().test(sentenceOf(mention))) continue;
    const start = mention.range[0] - mention.before.length;
    const end = mention.range[1] + mention.after.length;
    const isFollowing = /^follow/i.test(mention.text);
    // The separator may stand on the next line, after a colon.
    const sentence = task.text.slice(start, !isFollowing && /:\s*$/.test(mention.after) ? end + 24 : end);
    const words = spelled().exec(sentence);
    const marks = drawn.exec(sentence);
    const match = words ?? marks;
    if (
      !match ||
      (isFollowing && !words) ||
      /^\w/.test(marks ? sentence.slice(marks.index + marks[0].length) : "")
    )
      continue;
    const symbol = symbols[words?.groups?.name?.charAt(0).toLowerCase() ?? ""];
    const separator = symbol?.repeat(Math.min(20, parseNumber(words?.groups?.count ?? ""))) ?? match[0];
    if (separator.length < 3) continue;
    const last = marks ?? match;
    const range: Range = [
      Math.min(mention.range[0], start + match.index),
      Math.max(mention.range[1], start + last.index + last[0].length),
    ];
    return { separator, mention, range };
  }
  return null;
}
