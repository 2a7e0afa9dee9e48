import { anyOf, lazyPattern, someWords } from "../../text/pattern";
import { firstClause, isNegated, lastClause } from "../../wording/clauses";
import { findRequests, type Mention, widen } from "../../wording/find-mentions";
import { readAfterthought, readFrequency, readStatedCount } from "../../wording/read-frequency";
import { boundsOf, readQuantity } from "../../wording/read-quantity";
import type { TaskText } from "../../wording/task-text";
import { distinctDemands } from "../distinct-demands";
import type { Demand } from "../verifier";
import type { LetterCaseOptions } from "./letter-case-options";

const caseWord = lazyPattern(
  String.raw`\b(?<all>(?:all|only|fully)(?:-| ))?${anyOf(
    String.raw`(?<lower>lower(?:-|\s)?cased?(?: letters?)?|small letters)`,
    String.raw`upper(?:-|\s)?cased?(?: letters?)?|capital(?:i[sz]ed)? letters?|capitali[sz]ations?`,
    "(?<=(?:all|in|no|block|only|without|use)(?:-| ))(?:caps|capitals)(?! of)",
    "capitals(?<=(?:with|avoid) capitals)(?= (?:only|altogether|entirely))",
    "capital(?:i[sz]ed)?(?= words)",
    "capitali[sz]e any(?:thing| letters?| words?)",
    String.raw`(?<=not |n't )capitali[sz]e(?=\.|$)|(?<none>nothing (?:is|should be) capitali[sz]ed)`,
    "(?<=(?:answer|response|reply) (?:should|must) be fully )capitali[sz]ed",
    "(?<=words (?:that|which) are (?:fully )?)capitali[sz]ed",
    String.raw`(?<=\b(?:(?:all|every) (?:the )?letters?|entire (?:response|reply|answer)) ${someWords(5)})capitali[sz]ed`,
    "(?<everything>capitali[sz]e (?:everything|(?:the|your) (?:entire|whole) \\w+|(?:all|every) (?:of )?(?:your |the )?(?:words|letters?)))",
  )}\b`,
  "gi",
);
// "words with all capital letters", "5 words in the output should be in all caps"
const wordsBefore = lazyPattern(String.raw`\b(?:words?|phrases)\b(?: [a-z]{1,12}){0,8} $`);
const wordsAfter = lazyPattern("^ (?:words?|phrases)\\b");
const everyWord = lazyPattern(String.raw`\b(?:all|every|each|only)(?: (?:of|the|your|use|contain)){0,2} $`);
const partOfAnswer = lazyPattern(
  anyOf(
    String.raw`\b(?:title|heading|header|headline|subject|label|key|hashtag|acronym|initial|first letter|variable|column)s?\b`,
    String.raw`\b(?:some|few|several|certain|important|sparingly|emphasis|emphasi[sz]e|stress|highlight|random|alternate|mix)\b`,
    String.raw`\b(?:start|begin)\w{0,4} ${someWords(3)}with\b`,
    String.raw`\b(?:difference|between|count|password|one (?:upper|lower|capital)|correct|proper|fix|check|rules?|errors?)\b`,
  ),
);
// "…where appropriate", "…for proper nouns"
const inPlaces = lazyPattern(
  String.raw`^ (?:only )?(?:where|when (?:needed|necessary|appropriate)|as (?:needed|usual|appropriate)|(?:appropriate|normal)ly|for (?:proper|names|places|abbreviations))\b`,
);
const manner = lazyPattern(
  String.raw`(?:\b(?:in|into|to|use|using|be|is|are|only|with|contains?|have|and|it|everything|thing|letters?|english|write an?|stick to|go|want)|[,:(]|^)\s{0,4}$`,
);

const asksForSome = lazyPattern(
  String.raw`(?<!(?:can|may|to) )\b(?:use|include|add) (?:some|a few|several) `,
);

export function readLetterCase(task: TaskText): Demand<LetterCaseOptions>[] {
  if (!/case|cap|small letters/i.test(task.instructions)) return [];
  const demands = distinctDemands(findRequests(task, caseWord()).map(readMention));
  const styles = new Set(demands.map(({ options }) => options.style));
  // Two styles in one task are about different parts of the answer.
  return styles.size > 1 ? demands.filter(({ options }) => options.style === "capital-words") : demands;
}

function readMention(mention: Mention): Demand<LetterCaseOptions> | null {
  const { before, after, groups, range } = mention;
  if (groups.none) return { options: { style: "lower" }, range };
  const words = wordsBefore().exec(before);
  const counted = groups.lower ? null : countCapitalWords(mention, words);
  if (counted) return counted;
  const isAboutSomeWords = words
    ? !everyWord().test(before.slice(0, words.index)) &&
      !/\d|\b(?:and|be)\b/.test(before.slice(words.index - 6))
    : wordsAfter().test(after);
  const clause = lastClause(before);
  if (isAboutSomeWords && !groups.lower && !/^no\b/i.test(clause.trim())) {
    const bounds = isNegated(before, after) ? { max: 0 } : { min: 1 };
    return groups.all && /\b(?:use|include|using)\b/i.test(clause)
      ? { options: { style: "capital-words", ...bounds }, range }
      : null;
  }
  if (inPlaces().test(after) && !groups.all) return null;
  const isEverywhere = /^ (?:anywhere|at all|in your)\b/i.test(after);
  if (
    !isEverywhere &&
    partOfAnswer().test(clause.slice(-45) + (firstClause(after).split(",", 1)[0] ?? "").slice(0, 20))
  )
    return null;
  // In "no emoji, lowercase only" the ban has ended.
  const standsApart =
    /(?:,|\band) $/.test(before) && (/^ only\b/i.test(after) || Boolean(groups.all && groups.lower));
  if (!standsApart && isNegated(before.slice(-40), after)) {
    // "Do not write in all caps" leaves ordinary capitals alone.
    if (groups.all || /\bin\s+$/i.test(before)) return null;
    return { options: { style: groups.lower ? "upper" : "lower" }, range };
  }
  // "You can use capitals" allows them, and does not ask for nothing else.
  if (/\byou (?:can|may) (?!only)/i.test(clause) && !/^ only/i.test(after)) return null;
  if (/ation/i.test(mention.text) || !(groups.all || groups.everything || manner().test(before))) return null;
  return { options: { style: groups.lower ? "lower" : "upper" }, range };
}

function countCapitalWords(
  mention: Mention,
  words: RegExpExecArray | null,
): Demand<LetterCaseOptions> | null {
  const { before, after } = mention;
  const isAttribute = wordsAfter().test(after);
  const lead = isAttribute || !words ? before : before.slice(0, words.index);
  const amount = words || isAttribute ? readQuantity(lead) : null;
  // "a 300-word essay in all capital letters" gives the length of the essay.
  const isLength =
    (amount?.max ?? amount?.min ?? 0) > 50 ||
    (!isAttribute && /^word\b|\band\b/.test(words?.[0] ?? "") && amount?.min !== 1);
  const limit =
    /^(?: words)? (?:to|should be|must be) [a-z ]{0,20}?(?:\d+|[a-z]+)(?=\s?(?:$|[.,]|times|words))/i.exec(
      after,
    );
  const later =
    readFrequency(before, after) ??
    (limit && /number|count|limit/i.test(before) ? readQuantity(lead + limit[0]) : null);
  const afterthought =
    words || isAttribute
      ? (readAfterthought(after) ?? readStatedCount(before, after.replace(wordsAfter(), "")))
      : null;
  const quantity = (isLength ? null : amount) ?? later ?? afterthought;
  if (!quantity) return null;
  const range =
    quantity === amount
      ? widen(mention, before.length - lead.length + quantity.reach)
      : widen(mention, words?.[0].length ?? 0, quantity.after || limit?.[0].length);
  const bounds = boundsOf(quantity);
  // "Use some words in capitals, but at most 5" is not met by none.
  if (bounds.min === undefined && bounds.max !== 0 && asksForSome().test(before)) bounds.min = 1;
  return { options: { style: "capital-words", ...bounds }, range };
}
