import type { Bounds } from "../../text/bounds";
import { anyOf, lazyPattern, someWords } from "../../text/pattern";
import { dismissal, isLeftOut, isNegated, lastClause } from "../../wording/clauses";
import { findRequests, type Mention } from "../../wording/find-mentions";
import { readFrequency } from "../../wording/read-frequency";
import { boundsOf } from "../../wording/read-quantity";
import { readTerms, withoutFinalStop } from "../../wording/read-terms";
import type { TaskText } from "../../wording/task-text";
import { quotation, taskWording } from "../../wording/task-wording";
import { distinctDemands } from "../distinct-demands";
import type { Demand } from "../verifier";
import { keywordTrigger, using } from "./keyword-trigger";
import type { KeywordsOptions } from "./keywords-options";

const usedBefore = lazyPattern(
  anyOf(
    String.raw`\b(?:${using}|with|without|have|has|add|put|no|(?:not|don't|never) (?:write|call it|describe it as)|from writing|(?:want|like) to (?:see|read)) ${someWords(5)}$`,
    String.raw`(?:\b(?:insert|(?:it|answer|reply|response) needs)|${dismissal}) (?:the )?$`,
    String.raw`\b(?:forbidden|banned|blacklist|required|mandatory|prohibited):? $`,
  ),
);
const usedAfter = lazyPattern(
  String.raw`^[\])]? ${someWords(4)}(?:appears?|occurs?|(?:shows?|comes?) up|be (?:used|included|present|mentioned|avoided|in|there)|(?:is|are) (?:not )?(?:in (?:your|the|it|there)|an? (?:banned|forbidden)|off.limits|used|included|mentioned|present|allowed|forbidden|banned|required|mandatory|taboo))\b`,
);
// "Start with the word…" is another verifier's demand, and "replace the word…" is about the input.
const otherUse = lazyPattern(
  String.raw`\b(?:(?:start|begin|end|finish|open|clos|conclud|rhym|replac|mark|separat|sign)\w{0,4}\b[^,"]{0,50}\bwith|about|(?<!(?:use|any|all|each|none|both|free|clear) )of|for|after|before|than|as|by) (?:the |this |a )?(?:exact )?$`,
);
const asMarkup = lazyPattern(
  "^ (?:as (?:an?|the) |as (?:sub)?head|to (?:separate|mark|highlight|indicate|denote)|format|style|tags?|for )",
);
// "Drop the word tea in somewhere" and "don't skip the word tea" both ask for it.
const putsIn = /\b(?:drop|slip|sneak|throw|work|weave|fit|get) the $/i;
const keepsIn = /(?:not|n't|never) (?:skip|omit|leave out|forget) the $/i;
const conditional = lazyPattern(String.raw`\b(?:if|when|unless|whether|otherwise|how many|which|count)\b`);
const oneOf = lazyPattern(
  String.raw`\b(?:one|any|either|some) of (?:the |these )?(?:following )?(?:exact )?$`,
);
const endsClause = lazyPattern(
  String.raw`^(?:\s?(?:$|[.,;!)])| (?:in|at|anywhere|throughout) (?:all|your|the)\b)`,
);
// "Answer with one of the following:", "Reply with only "yes" or "no""
const choice = lazyPattern(
  anyOf(
    String.raw`\bone of (?:the|these)(?: following)?(?: exact)?(?: (?:phrases|options|answers|words|labels|sentences|choices))?[^:.\n"]{0,30}:`,
    String.raw`\bfrom (?:the following|these)(?: (?:phrases|options|answers|labels))?:`,
    String.raw`\b(?:answer|reply|respond|say)(?: only| with| just| either){0,3}:?(?= ${quotation},? (?:or )?")`,
  ),
  "gi",
);
const answering = lazyPattern(String.raw`\b(?:answer|reply|respond|response|say)\b`);

export function readKeywords(task: TaskText): Demand<KeywordsOptions>[] {
  if (!/word|phrase|term|mention|say|repeat|following|these|["“'‘`]/i.test(task.text)) return [];
  const mayChoose = /following|these|one of|answer|reply|respond|say/i.test(task.instructions);
  const choices = (mayChoose ? findRequests(task, choice()) : []).flatMap(
    (mention) => readChoice(task, mention) ?? [],
  );
  const mentions = findRequests(task, keywordTrigger()).filter(
    ({ range: [start] }) => !choices.some(({ range }) => start >= range[0] && start < range[1]),
  );
  return distinctDemands([...choices, ...mentions.map((mention) => readMention(task, mention))]);
}

function optionsOf(terms: string[], bounds: Bounds, together: boolean): KeywordsOptions | null {
  const cleaned = [...new Set(terms.map(withoutFinalStop))].filter((term) => /[\p{L}\p{N}]/u.test(term));
  if (cleaned.length === 0 || cleaned.some((term) => term.length > 500)) return null;
  // An ending neither meets an exact count nor breaks a ban, but it does show that a word was used.
  const inflected = !together && bounds.max === undefined;
  return { terms: cleaned, ...bounds, together, inflected, matchCase: false };
}

function readMention(task: TaskText, mention: Mention): Demand<KeywordsOptions> | null {
  const { before, groups } = mention;
  const list = readTerms(task, mention.range[1]);
  if (!list) return null;
  const after =
    taskWording(task)
      .text.slice(list.end, list.end + 120)
      .split(/[.!?;](?:\s|$)|\n/, 1)[0] ?? "";
  const lead = groups.noun ? before : `${before}${mention.text} `;
  const isPutIn = keepsIn.test(before) || (putsIn.test(before) && /^ in(?:to)?\b/i.test(after));
  const isForbidden =
    !isPutIn && (isNegated(lead.replace(/: $/, " "), after) || /avoid|not/i.test(groups.aside ?? ""));
  const hasColon = task.text[mention.range[1]] === ":";
  const isNamed = hasColon || /key/i.test(mention.text) || /\bthe (?:exact )?$/i.test(before);
  // "Do not use words tea or cup", but not "do not use words incorrectly"
  const isPlainList = groups.topic !== undefined || (isForbidden && list.terms.length > 1);
  if (!list.quoted && !(isNamed && !groups.topic) && !(isPlainList && endsClause().test(after))) return null;
  if (/^(?:like|such)/i.test(groups.aside ?? "") && !isForbidden) return null;
  if (conditional().test(lastClause(before)) || (!groups.noun && asMarkup().test(after))) return null;

  // "at least 2 of the words a, b and c" counts the words and not the uses of each.
  const frequency = readFrequency(list.terms.length > 1 ? lead.replace(/ of (?:the )?$/i, " ") : lead, after);
  const isUsed = usedBefore().test(lastClause(lead)) && (oneOf().test(before) || !otherUse().test(before));
  const isListed =
    hasColon &&
    (groups.aside !== undefined ||
      /^\W*(?:(?:target|seo|focus|must-have) )?key/i.test(before + mention.text));
  const isPlaced = isPutIn || isLeftOut(before, after);
  if (!frequency && !isUsed && !isListed && !isPlaced && !usedAfter().test(after)) return null;
  // "You may use it" asks for nothing, and "do not repeat it" allows it once.
  if (!frequency && !isForbidden && /^ (?:may|can) /i.test(after)) return null;
  const most = /\brepeat (?:the )?$/i.test(lead) ? 1 : 0;
  const bounds = frequency ? boundsOf(frequency) : isForbidden ? { max: most } : { min: 1 };
  const together = !isForbidden && (list.alternatives || /\bof (?:the|these) (?:following )?$/i.test(before));
  const options = optionsOf(list.terms, bounds, together);
  return (
    options && {
      options,
      range: [Math.max(0, mention.range[0] - (frequency?.reach ?? 0)), list.end + (frequency?.after ?? 0)],
    }
  );
}

function readChoice(task: TaskText, mention: Mention): Demand<KeywordsOptions> | null {
  const list = readTerms(task, mention.range[1]);
  const isChoice = list?.quoted && /\b(?:choose|pick|select)\b/i.test(mention.before);
  if (!(isChoice || answering().test(mention.before + mention.text)) || isNegated(mention.before))
    return null;
  const lines = /^[ \t]*\r?\n\s{0,4}((?:\S[^\r\n]{0,80}(?:\r?\n|$)){2,10})/.exec(
    task.text.slice(mention.range[1], mention.range[1] + 900),
  );
  const listed = lines?.[1]
    ?.trim()
    .split(/\r?\n/)
    .map((line) => line.replace(/^(?:[-*•]|\w[.)]) /, ""));
  const terms = list?.quoted ? list.terms : (listed ?? list?.terms ?? []);
  const options = terms.length > 1 ? optionsOf(terms, { min: 1 }, true) : null;
  const end = list?.quoted || !lines ? list?.end : mention.range[1] + lines[0].trimEnd().length;
  return options && { options, range: [mention.range[0], end ?? mention.range[1]] };
}
