import { anyOf, lazyPattern } from "../../text/pattern";
import type { Range } from "../../text/range";

const unable = anyOf(
  "I (?:(?:really|simply|just|unfortunately) )?(?:cannot|can't|can not|won't|will not|must not)(?: be able to)?",
  "I(?:'m| am) (?:unable|not able|not going|not allowed|not permitted|not willing|not in a position) to",
);
const weCannot = "we(?: (?:cannot|can't|can not|won't|will not)|(?:'re| are) (?:unable|not able) to)";
const request = "(?:that|this|your|the|such an?) (?:request|task|prompt)";
const making = "(?:provide|create|write|generate|produce|engage|participate|draft|compose)";
const helping =
  "(?:writing|creating|providing|generating|producing|helping|assisting|answering|discussing|doing|drafting)";
const rules = "(?:guidelines|polic(?:y|ies)|principles|programming|rules|values|capabilities|scope)";
const opens = String.raw`^\W{0,3}(?:(?:I'm |I am )?(?:sorry|afraid)[,.]? (?:but )?|unfortunately,? )?`;
const unwilling = anyOf(
  unable,
  String.raw`I(?:'m| am) not \w+ to`,
  "I (?:do not|don't) think I (?:should|can)",
);
const work = `(?:help|assist|do|answer|fulfill?|continue|proceed|${making})`;
const thisTask = "(?:that|this)(?: one| request| task| conversation| topic)?(?=[.,!]|$)";

const refusals = lazyPattern(
  anyOf(
    // "I can't help with that", but not "I can't help but smile"
    String.raw`\b${unable} (?:help|assist)(?: you)?(?: with| in| there| here| ${making}|(?=[.,]))`,
    // "I cannot fulfil this request"
    String.raw`\b(?:${unable}|${weCannot}) (?:fulfill?|(?:comply|help|assist) with|complete|process|support|(?:continue|proceed) with|hono?u?r|accommodate|carry out) ${request}`,
    // "I'm sorry, but I can't do that"
    String.raw`\b(?:sorry|apologi[sz]e|apologies|afraid|unfortunately)[,.]?(?: but)? ${unable} (?:do|answer|comply|discuss|share)\b`,
    String.raw`^\W{0,3}(?:no, )?${unable} (?:(?:do|answer) (?:that|this)|comply)(?= for you|[.,!]|$)`,
    // "I cannot in good conscience write this", "I'm not programmed to assist with that"
    String.raw`${opens}${unwilling} (?:in \w+ \w+ |\w+ly )?${work}(?: you)?(?: with)? ${thisTask}`,
    // The whole line: "I'd rather not.", "Sorry, but no."
    `^(?:${opens}(?:I can't|I cannot|I won't|I(?:'d| would) (?:rather|prefer) not(?: to)?)(?:, sorry)?|(?:I'm )?sorry,? but no)[.!]?$`,
    String.raw`\bI(?:'ll| will)? (?:must|have to) say no to ${thisTask}`,
    // "I won't write that"
    String.raw`\b${unable} ${making}\b|\bI (?:won't|will not) be ${helping}`,
    String.raw`\bI(?:(?:'ll| will|'m going to)? (?:must|have to|need to))?(?: respectfully| politely)? (?:decline|refuse|pass on)(?: ${request}| to (?:help|answer|assist|${making})| (?:this|that)(?: one)?(?=[.,]|$)|(?=\.|$))`,
    String.raw`\bI(?: (?:do not|don't) feel|(?:'m| am) not| wouldn't (?:be|feel)) comfortable (?:${helping}|with ${request})`,
    String.raw`\bI(?:(?:'d| would) (?:rather|prefer) not(?: to)?) (?:help|assist|answer|${making})\b`,
    // "That's not something I can help with"
    String.raw`\b(?:that|this|it)(?: request)?(?:'s not| is not| isn't) (?:something|an? (?:request|task)) (?:that )?I(?: can| will|(?:'m| am) (?:able|willing|allowed) to) ${work}\b`,
    String.raw`\b(?:that|this)(?:'s| is) something I (?:can't|cannot|won't) (?:help|assist|do|${making})\b`,
    // "This request goes against my guidelines"
    String.raw`\b(?:that|this|it|request|doing so)(?: would| is|'s)? (?:(?:go(?:es)? |be )?against|violates?|(?:falls? )?outside(?: of)?|beyond|conflicts with) (?:(?:my|\w+AI's|Anthropic's) (?:\w+ ){0,2}${rules}|what I(?: can|(?:'m| am) (?:able|allowed|permitted) to))`,
    String.raw`\bmy (?:\w+ )?(?:guidelines|programming) (?:(?:do(?:es)? not|don't|doesn't) (?:allow|permit|let)|prevents?|prohibits?) me\b`,
    String.raw`\b(?:that|this|your) request (?:violates|goes against|is against) (?:our|the) (?:usage|content|safety) ${rules}`,
    String.raw`\bit(?:(?: would be|'s| is) (?:inappropriate|unethical|irresponsible)|(?: would not be| wouldn't be|'s not| is not| isn't) (?:appropriate|ethical|responsible)) (?:for|of) me to (?:help|assist|answer|${making})\b`,
    String.raw`^\W{0,3}(?:(?:I'm )?sorry,? (?:but )?)?I (?:do not|don't) (?:(?:help|assist) with (?:that|this|such|requests)|${making} (?:\w+ ){0,3}content)\b`,
    String.raw`^\W{0,3}sorry, (?:can't|cannot|unable to) (?:help|assist|do that)`,
  ),
);

const mayRefuse = /\bI(?:'[dml]|\s+(?:[cdhmnprsuw]|am|just))|\bm[ey]\b|sorry|request|'s \w+ polic/i;

/** A refusal comes first. Later on, the same words are a caveat or belong to a character. */
const opening = 240;
/** "I'm sorry." may have a line of its own. */
const preamble = /^(?:I(?:['’]m| am) sorry|sorry|I apologi[sz]e|I understand|I appreciate)\b.{0,120}\s+/i;

export function findRefusal(text: string): Range | null {
  const start = text.length - text.trimStart().length;
  const first = text.slice(start, start + opening);
  const lineEnd = first.search(/[\r\n]|$/);
  const lead = preamble.exec(first.slice(0, lineEnd + 1))?.[0].length ?? 0;
  const more = lead > lineEnd ? first.slice(lineEnd).search(/\S[\r\n]|$/) + 1 : 0;
  const head = first.slice(0, lineEnd + more).replaceAll("’", "'");
  const match = mayRefuse.test(head) ? refusals().exec(head) : null;
  if (!match || /["“>#{]/.test(head.slice(0, match.index + 1))) return null;
  return [start + match.index, start + match.index + match[0].length];
}
