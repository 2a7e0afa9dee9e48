import { anyOf, lazyPattern, someWords } from "../../text/pattern";
import { isNegated } from "../../wording/clauses";
import { findMentions, findRequests, type Mention, sentenceOf } from "../../wording/find-mentions";
import { languageNames, otherNames } from "../../wording/languages";
import type { TaskText } from "../../wording/task-text";
import { distinctDemands } from "../distinct-demands";
import type { Demand } from "../verifier";

const names = [...languageNames, ...Object.keys(otherNames)];
const languageName = lazyPattern(String.raw`\b${anyOf(...names)}\b`, "gi");
const modifier =
  "(?:only|entirely|completely|purely|the|formal|informal|simple|fluent|standard|simplified|traditional|brazilian)";
const leadsIn = lazyPattern(
  String.raw`\b(?:in|using|use|into|but|except|outside of|other than) (?:${modifier} ){0,3}$`,
);
// "in French cuisine" and "in English class" are about no language.
const endsName = lazyPattern(
  String.raw`^(?:\s{0,4}(?:$|[.,:;!?()"])| (?:language|only|and|about|with|without|for|to|that|on|in|using|please|throughout|as|no|but|how|why|what)\b)`,
);
const writing = lazyPattern(
  String.raw`\b(?:respond|reply|answer|response|output|write|rewrite|written|compose|draft|explain|summari[sz]e|describe|create|generate|(?:tell|talk to|speak to) me(?= in )|(?:text|everything|it) (?:should|must) be|(?:like|want|need) (?:it|this))\b`,
);
const exclusive = lazyPattern(String.raw`\b(?:only|entire|entirely|completely|whole|no other language)\b`);
// "In German, please", "Language: German", "your reply must be German"
const statesLanguage = lazyPattern(
  anyOf(
    String.raw`^\s?(?:in|stick to|(?:(?:output|response|reply) )?language:) $|\(in $`,
    String.raw`\b(?:answer|reply|response|(?:output|response) language) (?:must|should) be $`,
  ),
);
// "a spy who dreams in German", "it is only available in German"
const othersLanguage = lazyPattern(
  String.raw`\b(?:who (?:only )?\w{2,12}|available|published|taught|printed|(?:is|was|are|were) (?:only )?written) (?:only )?in $`,
);
// These ask about a language, or for a few words of it inside an answer.
const aboutLanguage = lazyPattern(
  String.raw`\b(?:translat\w{1,4}|how (?:do|to|would)|means?|meaning|called|words? for|grammar|verbs?|tenses?|nouns?|differences?|fluent|speak|learn|teach|names?|phrases|songs in|books in)\b`,
);

const translating = lazyPattern(
  String.raw`^\W{0,8}(?:please |(?:can|could) you )?translate ${someWords(6)}(?:in)?to (?<name>[a-z]{4,12})(?=[:.?]\s)`,
);
/** Of anything shorter, a model's remarks on its translation may outweigh the translation. */
const shortestPassage = 200;

export function readLanguage(task: TaskText): Demand<{ language: string }>[] {
  if (task.instructions.search(languageName()) < 0) return [];
  const translation = readTranslation(task);
  if (translation) return [translation];
  const isAboutWords = aboutLanguage().test(task.instructions);
  const demands = distinctDemands(
    findRequests(task, languageName()).map((mention) => readMention(mention, isAboutWords)),
  );
  // "in English and French" asks for a text in more than one language.
  const isPaired = findMentions(task, languageName()).some(({ after }) => {
    const next = /^,? (?:and|or|then|and then)(?: also)?(?: in)? (\w+)/i.exec(after)?.[1];
    return next !== undefined && nameOf(next) !== undefined;
  });
  return demands.length > 1 || isPaired ? [] : demands;
}

/** A task that is only "Translate this into German:" and a passage. */
function readTranslation({ text, instructions }: TaskText): Demand<{ language: string }> | null {
  const order = translating().exec(instructions);
  const language = nameOf(order?.groups?.name ?? "");
  if (!order || !language) return null;
  const end = order[0].length;
  const isAllPassage = text.length - end >= shortestPassage && !/\p{L}/u.test(instructions.slice(end));
  return isAllPassage && !/```|[{}<>]/.test(text)
    ? { options: { language }, range: [order[0].search(/\w/), end] }
    : null;
}

function nameOf(word: string): string | undefined {
  const name = names.find((known) => known.toLowerCase() === word.toLowerCase());
  return name && (otherNames[name] ?? name);
}

function readMention(mention: Mention, isAboutWords: boolean): Demand<{ language: string }> | null {
  const { before, after, range } = mention;
  const lead = leadsIn().exec(before);
  const language = nameOf(mention.text);
  // "German only, please"
  const isStated =
    before.trim() === ""
      ? /^ only(?:$|,)/i.test(after)
      : /^(?:,? (?:please|pls|only))?\)?$/i.test(after) && statesLanguage().test(before) && !isAboutWords;
  if (language && isStated) return { options: { language }, range };
  if (!lead || !language || !endsName().test(after)) return null;
  const sentence = sentenceOf(mention);
  if (othersLanguage().test(before) && !/\b(?:response|reply|answer|output|sure|that is)\b/i.test(before))
    return null;
  const isException = /^(?:but|except|outside|other)/i.test(lead[0]);
  if (isException ? !/\b(?:no|any) (?:other )?language/i.test(sentence) : isNegated(before.slice(-24)))
    return null;
  const isDirect = /\b(?:respond|reply|answer|response|output)\b[^,]{0,30}$/i.test(before);
  const isExclusive = exclusive().test(before.slice(-40) + after.slice(0, 50));
  if (
    !isDirect &&
    !isExclusive &&
    (!writing().test(before) || aboutLanguage().test(sentence) || /^into/i.test(lead[0]))
  )
    return null;
  return { options: { language }, range: [range[0] - lead[0].length, range[1]] };
}
