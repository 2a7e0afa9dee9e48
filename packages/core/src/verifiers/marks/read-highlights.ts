import { lazyPattern } from "../../text/pattern";
import type { Range } from "../../text/range";
import { isNegated } from "../../wording/clauses";
import { findMentions, findRequests, type Mention, sentenceOf, widen } from "../../wording/find-mentions";
import { readAfterthought, readFrequency } from "../../wording/read-frequency";
import { readQuantity } from "../../wording/read-quantity";
import type { TaskText } from "../../wording/task-text";
import type { Demand } from "../verifier";
import type { MarksOptions } from "./marks-options";

const highlighting = lazyPattern(
  String.raw`\b(?:highlight(?:ed|ing|s)?|italici[sz](?:e|ed|ing)|italics?|bold(?:ed)?|emphasi[sz]ed?|(?:stars|asterisks) around|(?:mark|wrap|surround)(?= [^.]{1,30}(?:words|phrases|terms) (?:in|with) asterisks))\b`,
  "gi",
);
const passage = lazyPattern(
  String.raw`\b(?:section|part|phrase|word|keyword|term|passage|sentence|point|text|name|item|line|thing|bit|idea|highlight|time)s?\b`,
  "gi",
);
// Without one of these, "highlight three benefits" asks for no markup.
const markup =
  /markdown|asterisk|italic|\*|\b(?:in|be) bold|^\W*bold\b|\bbolded|\b(?:and|please|to) bold (?:at|the|all|each|\d)/i;

// "Highlight at least 3 sections", "3 highlighted phrases"
const aboutPassages =
  /^highlight(?:ed| at least \w+) (?:text |key )?(?:section|phrase|word|keyword|passage)/i;

export function readHighlights(task: TaskText): Demand<MarksOptions>[] {
  const passages = findMentions(task, passage());
  const demands = findRequests(task, highlighting())
    .slice(0, 20)
    .flatMap((mention) => readMention(task, mention, passages) ?? []);
  // The example that follows a demand, "*highlighted text*", is not another one.
  return demands.sort((a, b) => (b.options.min ?? 0) - (a.options.min ?? 0)).slice(0, 1);
}

function readMention(task: TaskText, mention: Mention, passages: Mention[]): Demand<MarksOptions> | null {
  const { before, after, range } = mention;
  const sentence = sentenceOf(mention);
  const [start, end] = [range[0] - before.length, range[1] + after.length];
  const example = /\*[^*\s][^*\n]{0,60}\*|["'`]\*["'`]/.test(task.text.slice(start, end + 70));
  if (
    !(example || markup.test(sentence) || aboutPassages.test(mention.text + after)) ||
    isNegated(before.slice(-30)) ||
    /\b(?:can|may|if|free to) (?!you)/i.test(before)
  )
    return null;
  if (before.endsWith("*")) return null;
  const counted = (from: number, to: number) =>
    passages.flatMap((noun) => {
      const quantity = noun.range[0] >= from && noun.range[1] <= to && quantityOf(noun);
      return quantity || [];
    });
  const isPassive =
    /\b(?:be|are|is|in|them)\s+$/i.test(before) ||
    /^(?:highlighted|bolded|italic|bold|highlights)$/i.test(mention.text);

  const count =
    counted(range[0], Math.min(end, range[1] + 50))[0] ??
    (isPassive ? counted(Math.max(start, range[0] - 50), range[0]).at(-1) : undefined);
  const isBold = /bold/i.test(mention.text) && !/highlight|italic/i.test(sentence);
  const later = count ? null : (readFrequency(before, after) ?? readAfterthought(after));
  const [from, to] = count?.range ?? widen(mention, 0, later?.min ? later.after : 0);
  return {
    options: { mark: isBold ? "bold" : "highlight", min: count?.min ?? later?.min ?? 1 },
    range: [Math.min(range[0], from), Math.max(range[1], to)],
  };
}

function quantityOf(mention: Mention): { min: number; range: Range } | null {
  const { before, after, text } = mention;
  const lead = before.replace(
    /\b(?:(?:highlighted|bolded|bold|italici[sz]ed|italic|of the) (?:text )?|(?<=\d )[a-z]+ )$/i,
    "",
  );
  const quantity = readQuantity(lead, after);
  // "at least 300 words" beside a highlight is the length of the text.
  if (!quantity?.min || (/^word/i.test(text) && quantity.min > 30)) return null;
  return {
    min: quantity.min,
    range: widen(mention, before.length - lead.length + quantity.reach, quantity.after),
  };
}
