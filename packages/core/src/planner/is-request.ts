import { cardinal } from "../text/cardinal";
import { oneOf, phrase } from "../text/word-list";
import { findCues, type Subject, unmistakable } from "./cues";

const opening = String.raw`^\W{0,8}(?:(?:and|but|so|also|now|well|hi|hello|hey|ok|okay|however|today|yesterday|recently|currently),? ){0,2}`;

/** A sentence that tells of somebody or something: "My shop has 3 tills." */
const statement = phrase`${opening}(?:${oneOf("i, we, he, she, they, there, my, our, his, her, their, it, its, this, that, these, those, here, you(?= are|'re| were| work), imagine, suppose, assume, pretend")}\b|(?:\S+ ){1,12}?${oneOf("is, are, was, were, has, have, had, costs?, (?<!\\b(?:an?|the|with|in|of|by|each) )\\w+ed")} |\w+ (?:buys|sells|earns|pays|spends|runs|walks|drives|makes|needs|gives|eats) |(?:an?|the) (?:\w+ ){1,2}\w+s (?:at|on|in|to|from|an?|the|\d+) )`;

/** With any verb, a long sentence that opens with its subject tells of something, unless it names a form. */
const narrative = phrase`${opening}${oneOf(`an?, the, nobody, somebody, someone, everyone, anything, ${cardinal}`)} (?:\S+ ){6}`;
const everyday = new Set<Subject>(["quantity", "ban", "each", "all", "comparison"]);

/** Words that turn a statement on the answer. */
const aboutAnswer = phrase`\b${oneOf(`must, should, shall, please, (?:your|the) (?:\\w+ )?(?:response|answer|reply|output), you (?:to|can|could|may|will|have to|need|only|never|always|do not|don't|cannot|can't),
  (?<!\\b(?:i|we|he|she|who) )(?:ha(?:s|ve)|needs?|is|are) to, (?:i|we)(?:'d| would)? (?:\\w+ )?(?:want|need|like|love|prefer|expect|wish|hope|require)s?(?! to (?!have|see|get|write|read|be))\\w*,
  would be (?:great|nice|good|best), (?:can|could|would|will) you, allowed, permitted, forbidden, banned, required, off.limits, mandatory,
  rules?, house style, wants, accepts?, rejects?, expects?, requires`)}\b`;

/** "Each line is a question." */
const aboutUnits = phrase`\b${oneOf("each, every, all, no, only, (?:the )?(?:first|last)")} (?:\w+ ){0,2}${oneOf("word, letter, line, sentence, paragraph, item, bullet, name, step, number, date, key, entry, row, of them")}s?\b|${opening}(?:each|every) one\b`;

const aboutSelf = phrase`${opening}(?:i|we|he|she|they) (?:\w+ )?(?:must|should|never|only|always)\b(?! (?:want|need|like|accept|use))`;

const permission = phrase`^\W{0,8}you (?:can|may) (?:also )?(?:use|include|add)\b(?!.*\b(?:only|not|but|most|up to|\d))`;

const courtesy = phrase`^\W{0,8}${oneOf("thanks?(?: you)?, many thanks, hi, hello, hey, sorry, no (?:rush|worries|pressure), don't worry, feel free, take your time, good (?:morning|luck), let me know")}\b[^,:]*$`;

const foreignCourtesy = phrase`^\W{0,2}${oneOf("(?:muchas )?gracias, hola, merci(?: beaucoup)?, bonjour, danke, vielen dank, hallo, grazie, ciao, obrigad[oa], olá")}\W*$`;

const leadingCondition = /^\W{0,8}(?:if|when(?:ever)?|unless|once|in case) [^,?]{1,120}, (?![^?]*\?)/i;

/** Whether a sentence may ask something of the answer, and is neither background nor politeness. */
export function isRequest(sentence: string): boolean {
  if (isCourtesy(sentence) || permission.test(sentence) || aboutSelf.test(sentence)) return false;
  if (speaksOfAnswer(sentence) || isOrder(sentence) || namesForm(sentence)) return true;
  // In "If the user is angry, never name a date" only the condition tells of something.
  return !tells(sentence) || !tells(sentence.replace(leadingCondition, ""));
}

function tells(sentence: string): boolean {
  return (
    statement.test(sentence) ||
    (narrative.test(sentence) && findCues(sentence).every(({ subject }) => everyday.has(subject)))
  );
}

const forms = new Set<Subject>([
  "position",
  "letter",
  "enclosure",
  "markup",
  "punctuation",
  "layout",
  "format",
]);

/** "Our importer chokes on nesting" asks for something, where "I wrote it in bold" does not. */
function namesForm(sentence: string): boolean {
  return (
    !/\b(?:was|were|had|did|wrote)\b/i.test(sentence) &&
    findCues(sentence).some(({ subject }) => forms.has(subject))
  );
}

export function isCourtesy(sentence: string): boolean {
  return courtesy.test(sentence) || foreignCourtesy.test(sentence);
}

export function speaksOfAnswer(sentence: string): boolean {
  return (
    aboutAnswer.test(sentence) ||
    aboutUnits.test(sentence) ||
    findCues(sentence).some(({ subject }) => unmistakable.has(subject))
  );
}

const order = phrase`(?:${opening}|[:,] )${oneOf(`write, rewrite, give, list, name, make, use, keep, put, include, add, tell, show, describe, explain, answer, reply, respond, return,
  create, provide, generate, suggest, draft, compose, summari[sz]e, sort, format, start, begin, end, finish, avoid, do not, don't, no, ensure, be, wrap, mention,
  replace, separate, spell, mark, label, number, present, express, state, output, print, leave, stick, place, insert`)}\b`;

export function isOrder(clause: string): boolean {
  return order.test(clause);
}

/** "If asked for data, …", "For recipes, …" */
const condition = phrase`\b${oneOf("if, when(?:ever)?, unless, in case, otherwise, by default, usually, where possible")}\b|^\W{0,8}for [^,]{1,40},`;

export function isConditional(sentence: string): boolean {
  return condition.test(sentence);
}
