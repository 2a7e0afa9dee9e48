import { allMatches } from "../text/all-matches";
import { anyOf, lazyPattern } from "../text/pattern";
import type { Range } from "../text/range";
import type { TaskText } from "./task-text";
import { taskWording } from "./task-wording";

/** Words of a task that may make a demand, with the rest of their sentence. */
export interface Mention {
  text: string;
  range: Range;
  groups: Partial<Record<string, string>>;
  before: string;
  after: string;
}

/** How far a sentence is followed each way. The bound keeps reading linear in the task's length. */
const reach = 200;
const sentenceBreak = /(?<!\b(?:i\.e|e\.g|p\.s|etc|approx|max|min|vs))[.!?;](?=\s|$)|[\r\n]/gi;

const requestWord = lazyPattern(
  String.raw`\b${anyOf(
    "must|should|shall|(?:may|can) (?:only )?be used|please|needs?|want|like|have to|has to|allowed|permitted|forbidden|prohibited|required|(?:is|are) (?:not )?to(?= be| consist| have| contain)|sure|ensure|important|cannot|appears?",
    "write|rewrite|give|use|keep|make|include|answer|respond|reply|explain|describe|summari[sz]e|create|tell",
    "provide|generate|draft|compose|avoid|limit|return|output|response|put|wrap|add|start|begin|end|finish",
    "highlight|italici[sz]e|separated?|mark|mention|refrain|list|expand|come up|format|enclose|compare|suggest",
    "do not|don't|never|off.limits|banned|leave|(?:can|could|would|will) you|what|who",
    // Limits that are stated as facts: "the cap is 50 words", "two sentences is enough"
    "(?:length|cap|maximum|minimum) is|(?:sections|headings) are(?=:)|(?:word|character) (?:cap|maximum|minimum)",
    String.raw`i(?:'d)? (?:expect|prefer)(?! my| our| that)|(?<=^\s?)you (?:have|get) \w{1,8} \w{4,10}(?=$|,| to\b)`,
    "(?:is|are) (?:enough|plenty|mandatory|taboo|accepted|a no)",
  )}\b|^\W{0,8}have (?!you|i\b)`,
);
const statementWord = lazyPattern(
  String.raw`\b(?:is|are|was|were|has|have|had|did|wrote|said|says|got|contains|starts|begins|ends|i(?!\.)|he|she|they)\b`,
);
// "How do I write a 500-word essay?" asks for advice, not for the essay.
const asksForAdvice = lazyPattern(
  String.raw`^\W{0,8}(?:how (?:do|can|should|would) (?:i|we|one)|is it \w{2,12} to|which (?:\w{2,12} ){1,2}(?:do|does|have|contain)|(?:how many|how long|why|(?:should|can|do) i|is it)(?!.* (?:in|using|without) .{0,24}$))\b[^,]*$`,
);
// How somebody else writes is the task's topic: "why lawyers avoid…", "a lesson on using…"
const writingVerb = anyOf(
  String.raw`\b(?:why|(?:when|how|whether) to|who|(?:ask|tell|remind|urg)ing) (?:(?!and|but|you)\w{1,16} ){0,3}(?:use|avoid|write|say|type|send)s?`,
  String.raw`\b(?:on(?<!(?:focus|insist|concentrate) on)|about|stop|(?:reasons?|benefits|drawbacks) (?:of|for)) (?:using|avoiding|writing)`,
  String.raw`\breasons to (?:use|avoid)`,
  String.raw`^i (?:keep|always|often|usually|tend to) (?:us|say|writ)\w{1,3}`,
);
const othersWriting = lazyPattern(`${writingVerb} (?:in |the ){0,2}$`);
const mayBeOthers = /(?:why|who|to |^i ).*(?:us|avoid|writ|say|type|send)|(?:us|avoid|writ)ing /i;
// Somebody's rule that the task goes on to question: "My teacher said not to…. Why?"
const reportsRule = /^(?:my|our|the|a) (?:\w+ ){1,2}(?:said|says|told|tells|asked)\b/i;
const questionsRule = /^\W{1,4}(?:why|is (?:that|this|s?he)|are they|should i|do you agree)\b/i;
const namesAnswer = lazyPattern(
  anyOf(
    String.raw`\b(?:your|entire|whole) (?:\w{1,12} )?(?:response|answer|reply|output|explanation)`,
    String.raw`(?:^\W{0,8}|\b(?:and|please|then|only) )(?:respond|reply|answer)\b`,
    // No program is described by a bare ban on commas.
    String.raw`^\W{0,8}(?:do not|don't) use (?:any )?commas(?:$| and\b)`,
  ),
);

/** Every match of a global pattern in the task's instructions. */
export function findMentions(task: TaskText, pattern: RegExp): Mention[] {
  const { text } = taskWording(task);
  return allMatches(text, pattern).map((match) => {
    const end = match.index + match[0].length;
    return {
      text: match[0],
      range: [match.index, end],
      groups: match.groups ?? {},
      before:
        text
          .slice(Math.max(0, match.index - reach), match.index)
          .split(sentenceBreak)
          .at(-1) ?? "",
      after: text.slice(end, end + reach).split(sentenceBreak, 1)[0] ?? "",
    };
  });
}

/** The mentions that ask something of the answer, rather than state a fact or describe a program. */
export function findRequests(task: TaskText, pattern: RegExp): Mention[] {
  return findMentions(task, pattern).filter((mention) => {
    const sentence = sentenceOf(mention);
    if (namesAnswer().test(sentence)) return true;
    if (taskWording(task).aboutProgram || asksForAdvice().test(mention.before)) return false;
    if (isTopic(task, mention)) return false;
    return requestWord().test(sentence) || !statementWord().test(sentence);
  });
}

function isTopic({ instructions }: TaskText, { before, text, after, range }: Mention): boolean {
  const lead = before.trimStart();
  if (mayBeOthers.test(lead.slice(-80)) && othersWriting().test(lead.slice(-80))) return true;
  // "a post titled Life Without Commas"
  if (/\b(?:titled|called) (?:[A-Z][a-z]+ ){1,6}$/.test(lead) && /^[A-Z][a-z]/.test(text)) return true;
  const end = range[1] + after.length;
  return reportsRule.test(lead) && questionsRule.test(instructions.slice(end, end + 20));
}

export function sentenceOf({ before, text, after }: Mention): string {
  return before + text + after;
}

/** The mention's range, widened by a number of characters on each side. */
export function widen({ range }: Mention, before: number, after = 0): Range {
  return [range[0] - before, range[1] + after];
}
