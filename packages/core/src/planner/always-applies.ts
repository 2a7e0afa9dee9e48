import { sentenceAfter, sentenceBefore } from "../text/sentence-around";
import { oneOf, phrase } from "../text/word-list";
import { isConditional } from "./is-request";

/** An order or a rule for the replies, and no description of the users or sample of a talk. */
const rule = phrase`^\W{0,8}(?:\d+[.)] )?(?:(?:important|note|remember|critical|rule|format|output|language|length|style)\W{1,4}|you are [^.!?]{1,80} and )?(?:please |also )?${oneOf(`always, never, only, no, do not, don't, avoid, answer, reply, respond, return, output, write, use, keep, limit, include, give,
  list, provide, format, start, begin, end, finish, wrap, add, make, ensure, be, save, sign, speak, stay, (?:word|character|length) limit, you (?:must|should|always|never|only|answer|reply|respond|write),
  (?:your|all|every|each|the) (?:\\w+ ){0,2}(?:answer|repl|response|output)\\w*, answers, replies, responses,
  (?:summari[sz]e|translate|rewrite|generate|suggest) [^.!?]*the user's (?:text|message|input|question),
  max(?:imum)?, at most, (?:the )?assistant (?:must|should|always|never|only|answers|replies|responds|writes)`)}\b`;

const piece =
  oneOf(`subjects?, subject lines?, titles?, headlines?, names?, labels?, captions?, fields?, keys, values, commit messages?,
  comments, functions, variables, identifiers, quer(?:y|ies), search(?:es)?, keywords, dates, arguments, tool calls?, greetings?`);

/** Each makes a rule one for a piece of a reply, or for one moment of a talk. */
const narrowed = [
  phrase`\b(?:keep|limit|write|format|make|put|wrap) (?:\w+ ){0,2}${piece} (?:under|below|within|to|in|as|short)\b`, // Keep subject lines under 8 words
  phrase`\b(?:for|in) (?:\w+ ){0,2}${piece}\b`, // Use JSON for tool arguments
  /\b(?:start|begin|open|end|close|finish) (?:\w+ ){1,2}(?:conversation|chat|session|call|lesson|interview)s?\b/i, // End the session with
  /\b(?:first|last|final|opening) (?:message|turn)\b|\b(?:before|after|once|until) (?:you|the user|they)\b/i, // Give 2 hints before you answer
  /\b(?:on request|as needed|where (?:appropriate|relevant|needed)|as appropriate)\b/i, // Use bullets where appropriate
];

/** A heading over rules for every reply, unlike "Refunds". */
const general = phrase`\b${oneOf(`rules?, guid(?:elines?|ance), instructions?, style, tone, voice, format(?:ting)?, outputs?, responses?, repl(?:y|ies), answers?, general, constraints?,
  important, critical, role, task, goals?, objectives?, requirements?, notes?, behaviou?r, system, prompt, persona(?:lity)?, identity, language, length, always, never, do, don'?ts?, restrictions?, reminders?, structure, communication, limits?, respond(?:ing)?, writing`)}\b`;

/** Looking no further keeps the work for each demand constant. */
const reach = 2000;

/** Whether the words at `offset` of a system prompt hold for every reply, as a whole. */
export function alwaysApplies(prompt: string, offset: number): boolean {
  const sentence = sentenceBefore(prompt, offset) + sentenceAfter(prompt, offset);
  if (!rule.test(sentence) || isConditional(sentence)) return false;
  if (narrowed.some((words) => words.test(sentence))) return false;
  if (/\b(?:always|never|every|all)\b/i.test(sentence) && !/^\W{0,8}[-*•\d]/.test(sentence)) return true;

  const lines = prompt.slice(Math.max(0, offset - reach), offset).split("\n");
  // "If you do not know, apologise. Reply with …"
  if (
    /(?:^\W{0,8}|[.!?] )(?:if|when(?:ever)?) [^.!?]*[.!?] [^.!?]*$/i.test(lines.at(-1) ?? "") &&
    /^(?:reply|respond|say|answer|return|output) (?:with|only|exactly|")/i.test(sentence)
  )
    return false;
  const earlier = lines.slice(0, -1);
  const leadIn = earlier.findLast((line) => !/^\s*(?:[-*•]|\d+[.)])\s/.test(line))?.trim() ?? "";
  if (/:\W{0,2}$/.test(leadIn) && isConditional(leadIn.replace(/:\W{0,2}$/, ","))) return false;
  // A prompt's first line is its title.
  const heading = earlier.findLast((line, index) => index > 0 && /^#{1,6} /.test(line));
  return heading === undefined || (general.test(heading) && !isConditional(heading));
}
