import { allMatches } from "../../text/all-matches";
import { oneOf, phrase } from "../../text/word-list";
import { type CountMention, isEntryNoun } from "./demand-role";

const programs =
  oneOf(`function, script, program, code, query, algorithm, macro, formula, regex, class, method, app,
  application, component, endpoint, command, loop, website, web ?page, sql, bot, game`);
const languages = oneOf(
  "python, javascript, typescript, java, bash, sql, php, pandas, numpy, excel, matlab, css, c\\+\\+, c#",
);

/** "Write a Python script", "using SQL": the numbers in such a task describe what the program does. */
const asksForProgram = phrase`\b(?:write|create|make|build|implement|generate|need|want|give|develop)(?: me)? (?:an?|the|some|python) (?:[\w#+.-]{1,30} ){0,3}?${programs}(?= (?:that|which|to|in|using|where|with|for|\w+ing)\b|[.,:\n]|$)`;
const inLanguage = phrase`\b(?:in|using|with) ${languages}(?!\w)`;
const dataVerbs = /\b(?:generate|select|find|get|return|output|pick|choose|extract|show|create|make)\b/i;
const aboutCode =
  /^(?:example|way|tip|idea|exercise|question|project|problem|function|test|case|solution|version|approache|method|librarie)s$/;

/** "How do I list ", "If I pick ", "I have ": somebody else does the counting. */
const hypothetical = phrase`(?<!\b(?:on|about|explaining|titled) ['"“‘]?)\bhow (?:do|can|to|would|should|many)\b|\b(?:way to|suppose|assume)\b|^(?:if|when) (?![^,]*\bwhat are)[^,]*$|(?<!\b(?:can|may|could) )\b(?:i|we) (?:have|had|got)\b(?! to)[^,;]*$`;
/** "I have a cold and need ", "Explain how to knit in " */
const turnsToRequest = phrase`\b(?:(?:give|tell|show) (?:me|us)|please|(?:can|could) you|(?:and|so)(?: I)? (?:need|want))\b(?: \S+){0,6} $|^(?:explain|describe|summari[sz]e|write)\b.* in $`;
/** "Assume that you are a doctor and give " */
const endsInOrder = /(?:,|\band|\bpossible) (?:list|name|give|suggest|recommend|provide) $/i;

/** "Here are 2 bullets", "My slide has 6 bullets" */
const shown = phrase`\b(?:here|below|these|following|attached)(?: is| are|'s) $|^(?:my|our|this|that) (?:\w+ ){1,2}(?:has|had|contains) $|^(?:i|we) (?:have|had|wrote|got) $`;
const sample = /\b(?:examples?|samples?)\b/i;

/** "the two images above" are given, not asked for. */
const given = /^ (?:above|below|given|provided|shown|attached|mentioned)\b/i;
/** "I want 2 monitors to show the same screen" */
const wishedToAct = /^ (?:is|are|to (?:be|have|show|run|work|share|appear|display))\b/i;
/** "I need 10 chairs. Where can I rent them?": the things are the background of another request. */
const wantsThings = /\b(?:(?:i|we) (?:need|want|would like)|^make) $/i;
const otherRequest =
  /[.:?] (?:(?:where|how) (?:can|do|should) (?:i|we)|what (?:should (?:i|we)|are the steps)(?! (?:pick|choose|get|buy|try|watch|read))|(?:write|draft) (?:me )?an? (?!list|short|line|sentence|brief))/gi;
const calculation = /\b(?:probability|how many|how much|calculate|expected value|odds)\b/i;

/** Facts about a whole task, which bear on each number in it. */
export interface TaskSetting {
  /** Where the task asks for a program. Infinity when it does not. */
  programAt: number;
  /** Where the last request for something else begins. -1 when there is none. */
  otherRequestAt: number;
  inLanguage: boolean;
  isCalculation: boolean;
}

export function readSetting(instructions: string): TaskSetting {
  return {
    programAt: asksForProgram.exec(instructions)?.index ?? Number.POSITIVE_INFINITY,
    otherRequestAt: allMatches(instructions, otherRequest).at(-1)?.index ?? -1,
    inLanguage: inLanguage.test(instructions),
    isCalculation: calculation.test(instructions),
  };
}

/** Whether a number is about something other than the size of the answer. */
export function isNoRequest(
  { before, noun, rest, range: [offset] }: CountMention,
  setting: TaskSetting,
): boolean {
  // "One example bullet:" labels what comes next.
  const isLabel = /^\W*(?:for example,? |e\.g\.,? )?$/i.test(before) && /^[^:,]{0,30}:/.test(rest);
  if (shown.test(before) || (isLabel && sample.test(before + noun.phrase + rest.split(":", 1)[0])))
    return true;
  if (noun.unit === "items" && /^(?:my|our) .*\b(?:must|should) \w+ $/i.test(before)) return true;
  if (noun.unit === "bullets") return false;
  if (/\bthe $/i.test(before) && given.test(rest)) return true;
  if (hypothetical.test(before) && !turnsToRequest.test(before) && !endsInOrder.test(before)) return true;
  if (setting.isCalculation && /\b(?:pick|choose|select|make|get|need|want)\b/i.test(before)) return true;
  if (/\b(?:need|want) $/i.test(before) && wishedToAct.test(rest)) return true;
  if (offset < setting.otherRequestAt && wantsThings.test(before) && !isEntryNoun(noun.word)) return true;
  if (/^(?:divide|split|share) \d/i.test(before)) return true;
  if (setting.inLanguage && dataVerbs.test(before) && !aboutCode.test(noun.word)) return true;
  if (offset < setting.programAt) return false;
  const asksForMore = asksForProgram.test(before)
    ? /\b(?:and|then) (?:give|suggest|provide)(?: me)? $/i
    : /\b(?:give|suggest|recommend|provide|brainstorm|come up with)(?: me)? $|^(?:list|name) $/i;
  return !asksForMore.test(before);
}
