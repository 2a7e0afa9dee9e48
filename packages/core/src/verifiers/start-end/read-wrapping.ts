import { lazyPattern } from "../../text/pattern";
import { isNegated } from "../../wording/clauses";
import { findRequests, type Mention, sentenceOf, widen } from "../../wording/find-mentions";
import type { TaskText } from "../../wording/task-text";
import type { Demand } from "../verifier";
import type { StartEndOptions } from "./start-end-options";

const inQuotes = lazyPattern(
  String.raw`\b(?:double(?:-| )quot(?:es?|ations?)(?: marks?)?|quotation marks|(?<=\b(?:in|with|within|inside) )quotes)\b`,
  "gi",
);
const wrapping = lazyPattern(
  String.raw`\b(?:wrap|enclos|surround|quote (?:your|the) (?:entire|whole)|put|place|around|inside|within|in double|(?:start|begin)s? and end)`,
);
const wholeAnswer = lazyPattern(
  String.raw`\b(?:entire|whole|everything|(?:your|the) (?:response|reply|answer|output)(?! (?:should|must) (?:include|contain))|(?:wrap|enclose|surround) (?:it|(?:the|your) \w{2,12} (?:in|with))|put it|give it to me)\b|(?:,|\b(?:should|must) be) (?:wrapped|enclosed|surrounded) (?:in|with|by) double`,
);

const partQuoted =
  /\b(?:each|every|any|titles?|names?|keys|values|strings?|words|phrases|terms|fields|speech|dialogue)\b/i;

/** "Wrap your whole reply in double quotes." */
export function readWrapping(task: TaskText): (Demand<StartEndOptions> | null)[] {
  return /quot/i.test(task.instructions) ? findRequests(task, inQuotes()).map(readMention) : [];
}

function readMention(mention: Mention): Demand<StartEndOptions> | null {
  const sentence = sentenceOf(mention);
  const verb = wrapping().exec(sentence);
  const isPassive =
    /(?:wrapped|enclosed|surrounded) \w+ $/i.test(mention.before) && !/\b(?:entire|whole)\b/i.test(sentence);
  if (!verb || !wholeAnswer().test(sentence) || isNegated(mention.before.slice(0, verb.index))) return null;
  if (partQuoted.test(sentence.slice(isPassive ? 0 : verb.index, mention.before.length))) return null;
  if (/\b(?:no|not|without)\b/i.test(mention.before.slice(verb.index))) return null;
  return {
    options: { starts: '"', ends: '"' },
    range: widen(mention, Math.max(0, mention.before.length - verb.index)),
  };
}
