import { anyOf, lazyPattern, someWords } from "../../text/pattern";
import { isNegated } from "../../wording/clauses";
import { findMentions, findRequests, sentenceOf } from "../../wording/find-mentions";
import { readQuantity } from "../../wording/read-quantity";
import type { TaskText } from "../../wording/task-text";
import type { Demand } from "../verifier";
import type { MarksOptions } from "./marks-options";

type Read = Demand<MarksOptions> | null;

const angleBrackets = lazyPattern(
  String.raw`\bdouble (?:angular|angle|angled) brackets?|<<[^<>\n]{1,60}>>`,
  "gi",
);
const plainTitle = lazyPattern(
  String.raw`\b(?:include|add|have|contain|give it|(?:start|begin) with) an? ${someWords(1)}title\b(?! (?:page|tag|card|slide|field|for|of|key))`,
  "gi",
);

export function readTitles(task: TaskText): Read[] {
  const bracketed = findRequests(task, angleBrackets()).find(
    (mention) =>
      !isNegated(mention.before.slice(-24)) &&
      /title|name|headline|heading|double/i.test(sentenceOf(mention)),
  );
  if (bracketed) return [{ options: { mark: "bracketed-title", min: 1 }, range: bracketed.range }];
  if (/json|yaml|xml|html|csv/i.test(task.instructions)) return [];
  return findRequests(task, plainTitle())
    .filter(({ before }) => !isNegated(before) && !/\b(?:each|every)\b/i.test(before))
    .map(({ range }) => ({ options: { mark: "title", min: 1 }, range }));
}

// "PostScript" is a file format, and a bare "PS" a games console.
const postscriptWord = lazyPattern(
  String.raw`\b(?:[Pp]ost(?:-|\s)?script\b|(?:P\.){1,3}S\b|(?<=with a |[Aa]dd a )PS(?=[.,]|$| at))`,
  "g",
);
const postscriptLabel = /\b(?:P\. ?){1,3}S\b\.?|\bP{1,3}S\b/i;
const adding = lazyPattern(
  String.raw`\b(?:add|include|with|contain|have|append|put|write|end|finish|be|forget|needs?|want|tack on)\b`,
);

export function readPostscripts(task: TaskText): Read[] {
  const mention = findRequests(task, postscriptWord()).find(
    ({ before, after }) =>
      adding().test(before) || (/^\s?an? $/i.test(before) && /^ is (?:required|mandatory)/i.test(after)),
  );
  if (!mention) return [];
  const label = postscriptLabel.exec(task.text.slice(mention.range[0], mention.range[1] + 80))?.[0];
  const bounds = isNegated(mention.before.slice(-24)) ? { max: 0 } : { min: 1 };
  return [{ options: { mark: "postscript", ...(label && { label }), ...bounds }, range: mention.range }];
}

const sectionWord = lazyPattern(String.raw`\b(?:section|paragraph|part|chapter|day|stanza|verse)s?\b`, "gi");
const marking = lazyPattern(String.raw`\b(?:mark|label|start|begin|noted?|denote|head|prefix|introduce)`);
const labelForm = lazyPattern(
  String.raw`\b(?:with|as|by|like|marked|labell?ed|e\.g\.|i\.e\.)[:,]? ["'“‘]?(?<label>[A-Z][A-Za-z]{2,19}) ${anyOf("X", "N", "1", String.raw`\{\w{1,8}\}`)}(?!\w)`,
  "",
);

/** "Write 4 sections, and start each with SECTION X." */
export function readLabelledSections(task: TaskText): Read[] {
  for (const mention of [
    ...findRequests(task, sectionWord()),
    ...findRequests(task, /\beach(?= with| as| one)/gi),
  ]) {
    const start = mention.range[0] - mention.before.length;
    const sentence = sentenceOf(mention);
    const form = labelForm().exec(task.text.slice(start, start + sentence.length + 2));
    const label = form?.groups?.label;
    if (!form || !label || !marking().test(sentence) || !/\b(?:each|every|sections)\b/i.test(sentence))
      continue;
    const noun = mention.text.toLowerCase().replace(/s$|^each$/, "");
    const counts = findMentions(task, sectionWord()).flatMap(({ text, before, after }) =>
      text.toLowerCase().startsWith(noun) ? (readQuantity(before, after)?.min ?? []) : [],
    );
    // Only a minimum: a table of contents or a cross-reference repeats a label.
    const options: MarksOptions = { mark: "labelled-section", label, min: counts[0] || 1 };
    return [{ options, range: [start + form.index, start + form.index + form[0].length] }];
  }
  return [];
}
