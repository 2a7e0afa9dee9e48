import { anyOf, lazyPattern } from "../../text/pattern";
import { findRequests, type Mention, sentenceOf, widen } from "../../wording/find-mentions";
import { readBan } from "../../wording/read-ban";
import { readAfterthought, readStatedCount } from "../../wording/read-frequency";
import { boundsOf, readQuantity } from "../../wording/read-quantity";
import type { TaskText } from "../../wording/task-text";
import type { Demand } from "../verifier";
import type { MarkName } from "./mark-kinds";
import type { MarksOptions } from "./marks-options";

/** Marks that a task names with a noun. All can be forbidden. `counted` ones can be asked for by number. */
const nouns: { mark: MarkName; words: string; counted?: boolean }[] = [
  {
    mark: "placeholder",
    words:
      "place.?holders?|(?:variable|field|blank|spot|gap|slot)s?(?=(?: [a-z]{1,8},?){0,6} (?:in|with|using) square)",
    counted: true,
  },
  { mark: "hashtag", words: "hashtags?", counted: true },
  { mark: "emoji", words: "emojis?", counted: true },
  { mark: "link", words: "(?:hyper)?links|urls" },
  { mark: "table", words: "(?:markdown )?tables?(?! of contents)" },
  { mark: "list", words: "bullet(?:ed)?(?:-| )(?:points?|lists?)|bullets|lists|(?<=as a )list(?! of)" },
  { mark: "heading", words: "(?:markdown )?(?:headings|headers)" },
  { mark: "code-block", words: "(?:markdown )?code (?:blocks?|fences?)" },
  { mark: "bold", words: "bold(?= text| anything|ing|[.,]|$)" },
  { mark: "markdown", words: "markdown(?! (?:ticks|links?|lists?|bullets?|files?))|formatting(?=[.,]|$)" },
];
const markNoun = lazyPattern(
  String.raw`\b${anyOf(...nouns.map(({ words }, index) => `(?<n${index}>${words})`))}\b`,
  "gi",
);

const asTable = lazyPattern(
  anyOf(
    String.raw`\b(?:present|format|show|put|give|return|output|summari[sz]e|organi[sz]e|display|list|compare|answer)\b.{0,80}\b(?:as|in|into) an? $`,
    String.raw`\bin the form of an? $`,
  ),
);
const included = lazyPattern(
  String.raw`\b(?:include|use|add|with|using|including) (?:some |a few |relevant |lots of )?$`,
);
const plainText = lazyPattern(
  String.raw`(?<=(?:^|[.!?,] |\n)(?:(?:answer|reply|respond) in |use )?)plain(?:-| )?text(?: only)?(?=[.,!]|$| please)`,
  "gi",
);
const inBrackets = /bracket|\[[^[\]\n]{1,40}\]/i;

export function readNamedMarks(task: TaskText): (Demand<MarksOptions> | null)[] {
  const plain = /plain/i.test(task.instructions) ? findRequests(task, plainText()) : [];
  return [
    ...findRequests(task, markNoun()).map((mention) => readMention(task, mention)),
    ...plain.map(({ range }): Demand<MarksOptions> => ({ options: { mark: "markdown", max: 0 }, range })),
  ];
}

function readMention(task: TaskText, mention: Mention): Demand<MarksOptions> | null {
  const { before, after, range } = mention;
  const { mark, counted } = nouns.find((_, index) => mention.groups[`n${index}`]) ?? {};
  if (!mark) return null;
  const ban = readBan(before, after);
  // Unfinished work is the `placeholder` verifier's concern.
  if (ban !== null)
    return mark === "placeholder" ? null : { options: { mark, max: 0 }, range: widen(mention, ban) };
  const amount = counted ? readQuantity(before, after) : null;
  const lead = before.slice(0, before.length - (amount?.reach ?? 0));
  if (/\b(?:not|n't|no|without|if|can|may)\b(?! you)/i.test(lead.slice(-24))) return null;
  if (mark === "table") {
    const isAsked = /^markdown/i.test(mention.text)
      ? /\ban? (?:(?:small|short|simple|compact|single) )?$/i.test(before)
      : asTable().test(before);
    return isAsked && !/html|latex|csv|sql|database|excel|\.docx|ascii/i.test(task.instructions)
      ? { options: { mark, min: 1 }, range }
      : null;
  }
  if (!counted) return null;
  if (mark === "placeholder" && !inBrackets.test(task.text.slice(range[0] - before.length, range[1] + 140)))
    return null;
  const quantity = amount ?? readAfterthought(after) ?? readStatedCount(before, after);
  if (!quantity) {
    const isAsked = included().test(before) && !/\b(?:if|where|when|sparingly|needed)\b/i.test(after);
    return isAsked && mark !== "placeholder" ? { options: { mark, min: 1 }, range } : null;
  }
  // A count for each of several posts is only a minimum for all of them.
  const isPerItem = /\b(?:each|every|per)\b|\b(?:tweets|posts|captions)\b/i.test(sentenceOf(mention));
  const isMinimum =
    isPerItem || quantity.kind === "about" || (mark === "placeholder" && quantity.kind === "bare");
  if (isMinimum && !quantity.min) return null;
  const bounds = isMinimum ? { min: quantity.kind === "about" ? 1 : quantity.min } : boundsOf(quantity);
  return { options: { mark, ...bounds }, range: widen(mention, quantity.reach, quantity.after) };
}
