import type { TaskText } from "./task-text";
import { taskWording } from "./task-wording";

export interface Terms {
  terms: string[];
  quoted: boolean;
  /** Joined by "or". */
  alternatives: boolean;
  /** The offset after the last term. */
  end: number;
}

const opening = /[\s:[(]{0,6}(?:[-*•][ \t])?/y;
const quotedTerm = /"{3,}/y;
const bareTerm = /\*{0,2}([\p{L}\p{N}][\p{L}\p{N}'_-]{0,40})\*{0,2}/uy;
const joint = /[ \t]?[,/][ \t]{0,2}(?:(?:and|or|nor)[ \t])?|[ \t](?:and|or|nor|&)[ \t]/iy;
const quotedJoint = /,?[ \t]{0,2}\r?\n[ \t]{0,4}(?:[-*•][ \t])?|[ \t](?=")/y;
const bulletJoint = /[ \t]{0,2}\r?\n[ \t]{0,4}[-*•][ \t](?=\S{1,40}[ \t]{0,2}(?:[\r\n]|$))/y;

/** Words that go on with the sentence, so that they cannot be an unquoted term. */
const grammar = new Set(
  `a an the in of to for from with without that which who as at on by or and but if is are be was should must
  can will may do don't it its you your i we they my this these those each every any all no not only than like such
  above below count counts limit length per long used given provided listed starting ending containing related
  make use include keep write avoid also please end start add ensure have then when where so before after
  into about more less max maximum minimum total anywhere somewhere once twice times exactly etc`.split(
    /\s+/,
  ),
);

/** The list of words or quoted phrases that starts at `offset`: `"red", "green" and "blue"`, `red or green`. */
export function readTerms(task: TaskText, offset: number): Terms | null {
  const { text } = taskWording(task);
  const at = (pattern: RegExp, index: number): RegExpExecArray | null => {
    pattern.lastIndex = index;
    return pattern.exec(text);
  };
  let index = offset + (at(opening, offset)?.[0].length ?? 0);
  const list: Terms = { terms: [], quoted: at(quotedTerm, index) !== null, alternatives: false, end: index };
  const phrases = list.quoted || text[offset] !== ":" ? null : readPhrases(text, index);
  // In "these words: red green blue" the spaces separate the terms.
  const namesSeveral = /(?:word|term|phrase)s\b[^.:]*$/i.test(text.slice(Math.max(0, offset - 50), offset));
  if (phrases && (phrases.terms.length > 1 || !namesSeveral)) return phrases;
  let joined = "";
  while (list.terms.length < 100) {
    const match = at(list.quoted ? quotedTerm : bareTerm, index);
    if (!match || grammar.has(match[1]?.toLowerCase() ?? "")) break;
    list.end = index + match[0].length;
    list.terms.push(match[1] ?? task.text.slice(index + 1, list.end - 1));
    list.alternatives ||= /\bor\b|\//i.test(joined);
    const next = at(joint, list.end) ?? at(list.quoted ? quotedJoint : bulletJoint, list.end);
    if (!next || (!list.quoted && /\b(?:and|or)\b/i.test(joined) && next[0].includes(","))) break;
    joined = next[0];
    index = list.end + joined.length;
  }
  return list.terms.length > 0 ? list : null;
}

/** Unquoted terms of several words, which only a colon and the sentence's end can bound: "boiler repair, Leeds". */
function readPhrases(text: string, start: number): Terms | null {
  const line = /^[\p{L}\p{N}', -]{1,300}(?=$|[.\r\n])/u.exec(text.slice(start, start + 301))?.[0].trimEnd();
  const terms = line?.split(/,? (?:and|or) |, ?/) ?? [];
  const words = terms.map((term) => term.toLowerCase().split(" "));
  const areTerms = words.every(
    (term) => term.length <= 3 && term.every((word) => word && !grammar.has(word)),
  );
  return line && areTerms && words.some((term) => term.length > 1)
    ? { terms, quoted: false, alternatives: line.includes(" or "), end: start + line.length }
    : null;
}

/** American usage puts the sentence's comma or full stop inside the quotation marks. */
export function withoutFinalStop(term: string): string {
  return term.trim().replace(/(?<=[\p{L}\p{N}]{2})[,.]$/u, "");
}
