import { cardinal, cardinalValue } from "../../text/cardinal";
import type { Document } from "../../text/document";
import { isFenced, markdownLines } from "../../text/markdown-lines";
import { plainWords, sentenceAfter, sentenceBefore } from "../../text/sentence-around";
import { oneOf, phrase } from "../../text/word-list";
import { type Statement, sentenceRange } from "./statement";

export type SizeUnit = "words" | "characters" | "sentences" | "paragraphs" | "tokens";

/** The model says how long its answer is, or how many tokens it used. */
export interface SizeClaim extends Statement {
  amount: number;
  unit: SizeUnit;
  precision: "exact" | "about" | "at most" | "at least";
  /** Which of the provider's counts a token claim is about. Null when it does not say. */
  side: "input" | "output" | "total" | null;
}

const units = "(word|character|sentence|paragraph|token)";
const amount = String.raw`(\d{1,3}(?:\.\d)?k\b|${cardinal})`;
const hedge =
  oneOf(`about, around, approximately, approx\\.?, roughly, nearly, almost, an estimated, exactly, just, only,
  under, over, (?:less|fewer|more) than, within, at least, at most`);
const hedged = `(?:${hedge} ){0,2}[~≈]? ?$`;
const work =
  oneOf(`response, answer, reply, output, summary, essay, text, article, story, post, draft, report, file,
  document, poem, piece, description, version, email, letter, paragraph, list, above`);

const theAnswer =
  "the (?:(?:total|full|whole|entire|generated|resulting) )?(?:response|answer|reply|output|completion|summary|essay|file|report)(?: above| here)?";
const size = "(?:'s)?(?: length| size)?";
const measures = `(?:will )?${oneOf(`is(?: estimated (?:at|to be))?, was, be, has, contains?, uses?, used, took, takes?(?: up)?,
  (?:runs?|comes?|came|amounts?) (?:to|in at), consists of, totals, consumed`)}`;

/** "350 words", "a 200-word" */
const amountFirst = new RegExp(
  String.raw`(?<![\w.,-])${amount}[ -](?:(?:input|output|prompt|completion|total) )?${units}s?\b`,
  "gi",
);
/** "Word count: 350", "Tokens used: ~120" */
const unitFirst = new RegExp(
  String.raw`\b${units}(?:s| count| usage| estimate)(?: (?:used|consumed|generated))?(?: \(\w+\.?\))?[*:=]{1,5} [*~≈]{0,3}(?:${hedge} )?${amount}`,
  "gi",
);

/** Each is tried on the words before "350 words". */
const aboutItself = [
  phrase`\bhere(?:'s| is) (?:an?|the|your|my) (?:\w+,? ){0,2}${hedged}`, // Here is a
  phrase`\bhere(?:'s| is) (?:an?|the|your|my) (?:\w+ ){0,2}${work},? (?:in|of|at|with) ${hedged}`,
  phrase`\b(?:this|my|the above|the final) (?:\w+ )?${work}${size} ${measures} ${hedged}`,
  phrase`\b${theAnswer}${size} ${measures} ${hedged}`, // The output is
  phrase`\b(?:the|my) (?:(?:total|estimated|approximate|final) )?(?:(?:length|size)(?= of| for)|(?:token|word|character) (?:count|usage))(?: (?:of|for) (?:this ${work}|${theAnswer}))? ${measures} ${hedged}`,
  phrase`\bI(?:'ve| have)? (?:used|wrote|written|generated|consumed|kept (?:it|this)(?: to)?) (?:an? )?${hedged}`,
  phrase`\bI estimate\b.*${hedged}|^(?:this|that)(?:'s| is| was| took| used) ${hedged}`,
  phrase`^\W*(?:(?:estimated|approximate|total|output|response) ){0,2}(?:total|length|size|usage|estimate|output):  ${hedged}`,
];
const mayTellSize = /word|character|sentence|paragraph|token/i;
const onlyHedge = phrase`^[(\[_]{1,2}${hedged}`;
const opensWithHedge = phrase`^[(\[_]{0,2}${hedged}`;
const wasUsed = phrase`^ (?:were )?(?:used|generated|consumed)(?: (?:for|in) this ${work})?\W*$`;
const labelPrefix =
  /^\W*(?:(?:estimated|approximate|approx\.|total|final|input|output|prompt|completion|response) ){0,3}$/i;

export function readSizeClaims(reply: Document, most: number): SizeClaim[] {
  const claims: SizeClaim[] = [];
  const lines = markdownLines(reply);
  for (const [position, line] of lines.entries()) {
    if (claims.length >= most) break;
    if (isFenced(line) || !mayTellSize.test(line.text)) continue;
    const cut = Math.max(0, line.text.length - 4_000);
    const text = line.text.slice(cut);
    const add = (match: RegExpExecArray, figure: string, unit: string, context: string): void => {
      claims.push({
        ...sentenceRange(line, cut + match.index, cut + match.index + match[0].length),
        amount: /\dk$/i.test(figure) ? Math.round(Number.parseFloat(figure) * 1_000) : cardinalValue(figure),
        unit: `${unit.toLowerCase()}s` as SizeUnit,
        precision: precisionOf(context),
        side: sideOf(context),
      });
    };
    for (const match of text.matchAll(unitFirst)) {
      const before =
        sentenceBefore(text, match.index)
          .split(/[,;|(]/)
          .at(-1) ?? "";
      if (labelPrefix.test(before)) add(match, match[2] ?? "", match[1] ?? "", before + match[0]);
    }
    if (claims.at(-1) && (claims.at(-1)?.range[0] ?? 0) >= line.range[0]) continue;
    for (const match of text.matchAll(amountFirst)) {
      const before = sentenceBefore(text, match.index);
      const after = plainWords(sentenceAfter(text, match.index + match[0].length));
      if (/^ (?:each|per|limit|maximum|context)\b/i.test(after)) continue;
      // "If the output is 500 tokens, it costs…" supposes a size.
      if (/\b(?:if|when|suppose|assum(?:e|ing)|say)\b/i.test(before)) continue;
      const isFootnote = position === lines.length - 1 && onlyHedge.test(before) && /^[)\]]/.test(after);
      // "About 500 tokens were used."
      const isPassive = opensWithHedge.test(before) && wasUsed.test(after);
      if (isFootnote || isPassive || aboutItself.some((frame) => frame.test(before)))
        add(match, match[1] ?? "", match[2] ?? "", before.slice(-60) + match[0]);
    }
  }
  return claims.slice(0, most);
}

function precisionOf(words: string): SizeClaim["precision"] {
  if (/\b(?:under|less than|fewer than|within|at most)\b/i.test(words)) return "at most";
  if (/\b(?:over|more than|at least)\b/i.test(words)) return "at least";
  return /\bexactly\b/i.test(words) ? "exact" : "about";
}

function sideOf(words: string): SizeClaim["side"] {
  if (/\b(?:input|prompt)\b/i.test(words)) return "input";
  if (/\b(?:output|completion|response|answer|reply|generated)\b/i.test(words)) return "output";
  return /\btotal\b/i.test(words) ? "total" : null;
}
