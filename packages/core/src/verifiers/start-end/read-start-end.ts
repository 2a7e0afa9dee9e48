import { anyOf, lazyPattern, someWords } from "../../text/pattern";
import { isNegated, lastClause } from "../../wording/clauses";
import { findRequests, type Mention } from "../../wording/find-mentions";
import { parseNumber } from "../../wording/number";
import { readTerms, withoutFinalStop } from "../../wording/read-terms";
import type { TaskText } from "../../wording/task-text";
import { quotation } from "../../wording/task-wording";
import { distinctDemands } from "../distinct-demands";
import type { Demand } from "../verifier";
import { readRepetition } from "./read-repetition";
import { readWrapping } from "./read-wrapping";
import type { StartEndOptions } from "./start-end-options";

const starting =
  "(?:(?:start|begin|beginn|open)(?:s|ing)?|kick(?= (?:it |things )?off)|lead(?= (?:off )?with)|pref(?:ix|ace)(?= (?:it|(?:your|the) (?:answer|reply|response)) ))";
const ending = anyOf(
  String.raw`(?:end|finish|finishe|conclud|conclude|clos|close|sign off)(?:s|ing|(?<=be \w{3,8})ed)?`,
  "(?:wrap|round)(?= (?:it |things )?(?:up|off) with)",
);
const opening = "(?:first|opening)";
const closing = "(?:last|final|closing)";
const phraseNoun = "(?:word|phrase|sentence|line|question|text|statement|string)s?";
const edgeWords = lazyPattern(
  anyOf(
    // "End your reply with the exact phrase…"
    String.raw`\b(?:(?<start>${starting})|${ending}) (?<object>${someWords(6)})(?:with|(?<=(?:end|close|finish) )on|by (?:saying|writing|asking))(?: exactly)?` +
      `(?: (?:the|this|these))?(?: (?:exact|following|same)){0,2}(?<noun> ${phraseNoun})?(?: of| exactly| at the (?:very )?end)?`,
    // "At the very end, add the phrase…"
    String.raw`\bat the (?:very )?(?:(?<top>start|beginning)|end)(?: of ${someWords(3)}(?:response|reply|answer))?,? (?:please )?(?:add|say|write|put)(?: (?:the|this))?(?: exact)?(?: ${phraseNoun})?`,
    // `Put "Thanks" at the very end`, `Use "Hello" as your opening line`
    String.raw`\b(?:put|add|append|write|make|use)(?: the (?:exact )?${phraseNoun})?(?= ${quotation} ${anyOf(
      "(?:at|to) the (?:very )?(?:end|(?<head>start|beginning))(?! of (?!(?:your|the) (?:response|reply|answer)))",
      `(?:as )?(?:the|your) (?:${closing}|(?<lead>${opening})) (?:\\w{3,5} )?${phraseNoun}(?! of (?:each|every))`,
    )})`,
    // "The last sentence of your reply should be…", `First line: "Hello"`
    String.raw`\b(?:(?:(?<first>${opening})|${closing}) (?<unit>${phraseNoun}|thing(?= you))|(?:very|the|exact) end(?:ing)?)${anyOf(
      ` (?<owner>${someWords(6)})(?:should|must|has to|needs to) (?:be|read|say)(?: exactly)?(?: like(?: this)?| as follows| the (?:exact )?${phraseNoun})?`,
      `(?<=sure (?:that )?(?:the|your) \\w{4,7} \\w{4,9})(?: you (?:write|say))? (?:is|are)(?= ${quotation})`,
      `(?<=(?:^|[.!?] |\\n)\\w{4,7} \\w{4,9})(?=: ${quotation})`,
    )}`,
  ) + String.raw`(?!\w)`,
  "gi",
);
const ordinals = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");
const paragraphNamed = lazyPattern(
  anyOf(
    String.raw`\b(?<ordinal>${ordinals.join("|")}|last|final|\d{1,2}(?:st|nd|rd|th)) (?:paragraph|one)\b`,
    String.raw`\bparagraph (?:#|number )?(?<cardinal>\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten)\b`,
  ),
);
// "Each line should start with…", "words that end with…", "a postscript starting with…"
const otherSubject = lazyPattern(
  String.raw`\b(?:(?:each|every|all)(?! (?:of )?(?:your )?(?:repl(?:y|ies)|responses?)\b)|words|names?|lines|sentences|paragraphs?|sections?|bullets?|items?|titles?|headings?|hashtags?|post.?script|p\.s|questions|ones|ideas|if|when)\b`,
);
// "songs that end with…", "how our meetings start with…"
const otherClause = lazyPattern(
  String.raw`\b(?:(?:on|about|of) [a-z]{2,20}[^s\W]s (?:that|which)|(?:how|why|(?:saying|explaining) that) ${someWords(3)}[a-z]{2,20}[^s\W]s) $`,
);
// "start calls with…"
const otherObject = /^(?!(?:things|replies|responses|answers|messages|this) )\w+[^s\W]s $/i;

export function readStartEnd(task: TaskText): Demand<StartEndOptions>[] {
  const repetition = readRepetition(task);
  const edges =
    /\b(?:start|begin|open|end|finish|conclu|clos|sign off|first|last|final|kick|lead|pref[ia]|wrap|round)/i.test(
      task.instructions,
    )
      ? findRequests(task, edgeWords())
      : [];
  return distinctDemands([
    repetition,
    ...edges.flatMap((mention) => readEdge(task, mention)),
    ...readWrapping(task),
  ]);
}

function readEdge(task: TaskText, mention: Mention): Demand<StartEndOptions>[] {
  const { groups, before } = mention;
  const object = groups.object ?? groups.owner ?? "";
  // An imperative names what it is about after the verb, and any other clause does before it.
  const subject = object.trim() === "" ? lastClause(before + mention.text.slice(0, 8)) : object;
  const paragraph =
    paragraphOf(object) ?? (object.trim() === "" ? paragraphOf(before.slice(-50)) : undefined);
  if (!paragraph && (otherSubject().test(subject) || /\b(?:each|every|if|when)\b/i.test(before))) return [];
  if (otherObject.test(object) || (otherClause().test(before) && !/^\w+(?:ing|s)\b/.test(mention.text)))
    return [];
  // `Add "ing" to the end` edits a word.
  if (
    /^ ["“'‘]\p{Ll}+["”'’] (?:at|to) the (?:end|start|beginning)\b(?! of)/u.test(
      task.text.slice(mention.range[1], mention.range[1] + 80),
    )
  )
    return [];
  const isStart = groups.start ?? groups.first ?? groups.top ?? groups.head ?? groups.lead;
  const demand = (text: string, end: number, forbidden: boolean): Demand<StartEndOptions> => ({
    options: {
      [isStart ? "starts" : "ends"]: text,
      ...(paragraph && { paragraph }),
      ...(forbidden && { forbidden }),
    },
    range: [mention.range[0], end],
  });
  if (!isNegated(before.slice(-24))) {
    const phrase = readPhrase(task, mention);
    return phrase ? [demand(phrase.text, phrase.end, false)] : [];
  }
  const list = /(?:\bnot|n't|\bnever|\bavoid|\bwithout) $/i.test(before)
    ? readTerms(task, mention.range[1])
    : null;
  if (!list?.quoted) return [];
  return list.terms.flatMap((term) => {
    const text = withoutFinalStop(term.replace(/(?:\.{3}|…)$/, ""));
    return text ? [demand(text, list.end, true)] : [];
  });
}

function paragraphOf(words: string): number | undefined {
  const { ordinal, cardinal } = paragraphNamed().exec(words.toLowerCase())?.groups ?? {};
  if (cardinal) return parseNumber(cardinal) || undefined;
  if (!ordinal) return undefined;
  return /last|final/.test(ordinal)
    ? -1
    : ordinals.indexOf(ordinal) + 1 || Number.parseInt(ordinal, 10) || undefined;
}

function readPhrase(
  task: TaskText,
  { range: [, end], groups }: Mention,
): { text: string; end: number } | null {
  const list = readTerms(task, end);
  const rest = task.text.slice(end, end + 400);
  const isOneWord = /^\s*word$/i.test(groups.noun ?? groups.unit ?? "");
  let found: { text: string; end: number } | null = null;
  if (list && (list.quoted || (isOneWord && !rest.startsWith(":")))) {
    if (list.alternatives || (list.quoted && list.terms.length > 1)) return null;
    found = { text: list.terms[0] ?? "", end: list.end };
  } else {
    // Unquoted, the phrase is the rest of the line, less any further instruction.
    const line = /^:\s{0,6}(\S[^\r\n]{0,200})(?=$|[\r\n])/.exec(rest);
    const text = line?.[1]?.split(
      /(?<=[.!?])\s+(?=No(?:thing)? |Do not|Don't|Make sure|Your |Also|There )/,
    )[0];
    if (line && text && !/^(?:an? |the |[-*•] |1\.)/.test(text)) {
      found = { text, end: end + line[0].length - (line[1]?.length ?? 0) + text.length };
    }
  }
  const text = found?.text.replace(/(?:\.{3}|…|(?<=\w),)$/, "").trim();
  // A phrase with a blank to fill in, such as "Dear [name]", is a pattern.
  return found && text && !/\[[^\]]*\]|<[^<>]*>|\{[^{}]*\}|\bX$/.test(text) ? { text, end: found.end } : null;
}
