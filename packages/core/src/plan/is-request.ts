import { oneOf, phrase } from "../text/word-list";

const opening = String.raw`^\W{0,8}(?:(?:and|but|so|also|now|well|hi|hello|hey|ok|okay|however|today|yesterday|recently|currently),? ){0,2}`;

/** A sentence that tells of somebody or something: "My shop has 3 tills." */
const statement = phrase`${opening}(?:${oneOf("i, we, he, she, they, there, my, our, his, her, their, it, its, this, that, these, those, here, you(?= are|'re| were| work), imagine, suppose, assume, pretend")}\b|(?:\S+ ){1,8}?${oneOf("is, are, was, were, has, have, had, costs?, \\w+ed")} )`;

/** Words that turn a statement on the answer. */
const aboutAnswer = phrase`\b${oneOf(`must, should, shall, please, (?:your|the) (?:\\w+ )?(?:response|answer|reply|output), you (?:to|can|could|may|will|have to|need|only|never|always|do not|don't|cannot|can't),
  (?<!\\b(?:i|we|he|she|who) )(?:ha(?:s|ve)|needs?|is|are) to, (?:i|we)(?:'d| would)? (?:\\w+ )?(?:want|need|like|love|prefer|expect|wish|hope|require)s?(?! to (?!have|see|get|write|read|be))\\w*,
  would be (?:great|nice|good|best), (?:can|could|would|will) you, allowed, permitted, forbidden, banned, required, off.limits, mandatory,
  rules?, style, only, each, every, never, wants, accepts?, rejects?, expects?, requires`)}\b`;

const aboutSelf = phrase`${opening}(?:i|we|he|she|they) (?:\w+ )?(?:must|should|never|only|always)\b(?! (?:want|need|like|accept|use))`;

const courtesy = phrase`^\W{0,8}${oneOf("thanks?(?: you)?, many thanks, hi, hello, hey, sorry, no (?:rush|worries|pressure), don't worry, feel free, take your time, good (?:morning|luck), let me know")}\b[^,:]*$`;

/** Whether a sentence may ask something of the answer, and is neither background nor politeness. */
export function isRequest(sentence: string): boolean {
  if (courtesy.test(sentence) || aboutSelf.test(sentence)) return false;
  return aboutAnswer.test(sentence) || isOrder(sentence) || !statement.test(sentence);
}

const order = phrase`(?:${opening}|[:,] )${oneOf(`write, rewrite, give, list, name, make, use, keep, put, include, add, tell, show, describe, explain, answer, reply, respond, return,
  create, provide, generate, suggest, draft, compose, summari[sz]e, sort, format, start, begin, end, finish, avoid, do not, don't, no, ensure, be, wrap, mention,
  replace, separate, spell, mark, label, number, present, express, state, output, print, leave, stick, place, insert`)}\b`;

export function isOrder(clause: string): boolean {
  return order.test(clause);
}
