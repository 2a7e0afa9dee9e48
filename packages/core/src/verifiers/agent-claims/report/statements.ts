import type { Document } from "../../../text/document";
import { isFenced, markdownLines } from "../../../text/markdown-lines";
import type { Range } from "../../../text/range";
import { plainWords } from "../../../text/sentence-around";
import { sentenceRanges } from "../../../text/sentences";
import { oneOf, phrase } from "../../../text/word-list";

/** A sentence, list entry or table row in which the agent speaks for itself. */
export interface Statement {
  /** Without Markdown marks and quoted speech. */
  text: string;
  range: Range;
  /** What it sets as code and may be a command. */
  commands: string[];
  /** For a list entry or a row, the line that introduces it. Otherwise null. */
  lead: string | null;
}

const marker = /^(?:#{1,6} +|(?:[-*•+]|\d{1,3}[.)]) +(?:\[[xX]\] +)?)/;
const entry = /^(?:[-*•+|✅✔✓☑]|\d{1,3}[.)] )(?!\*)/u;
const planLead = phrase`\b${oneOf(`next steps?, goals?, plan, to-?dos?, to do, remaining, criteria, checklist, recommend\\w*, suggest\\w*, options?, examples?,
  I'll, I will, you (?:can|could|should|need), make sure, ensure, verify that, expected, before, would, history, timeline, (?:log|record)s? shows?`)}\b`;
const letterOpening = /^\W*(?:Subject\W*:|Dear\b.{1,40}$)/;
const draftLead =
  /\b(?:draft|template|sample|example|you (?:can|could) (?:send|use|say|paste)|suggested|proposed)\b.*:\W*$/i;
const letterEnd = /^(?:---+|(?:best|kind|warm)?\s?(?:regards|wishes)?,|sincerely,?|thanks,|cheers,)$/i;
const speech = /(?<!\w)["“][^"“”]*? [^"“” ]+ [^"“”]*["”]/g;

/** Conditions, plans, advice and hearsay reach to the end of their clause. */
const unreal = [
  phrase`\b${oneOf("if, once, when(?:ever)?, until, unless, whether, as soon as, as long as, assum\\w+, suppos\\w+, imagine, in case, so that")}\b(?! I (?:re-?)?ran\b)`, // once the tests pass
  phrase`\b${oneOf("ensures?, ensuring, make sure, making sure, (?<!can )(?:verify|confirm|check that), hopefully, probably, likely, expect")}\b(?! (?:is|passe|and)\w*)`, // make sure it builds
  phrase`(?:\b(?:will|would|should|could|may(?! \d)(?<!(?:in|\dth|\d|of) may)|might|must|shall|can(?! confirm)|going to|needs? to|want to|let me|let's|to (?:get|make|keep|see))|'ll|'d)\b[^,:]*$`, // this should make
  /^\W*(?:goal|aim|target|plan|next|todo|to verify|expected)\w*:/i, // Goal: a green build
  phrase`\b(?:you|they|he|she|README|user|author) (?:said|says|mentioned|wrote|claim\w*|reported|asked)\b|\bI (?:said|told you|claimed)\b|\baccording to\b|\b(?:previously(?![ -]\w+(?:ing|ed)\b)|originally|initially|earlier,|before (?:my|the|this|I\b))`, // you said that
];
const denial =
  /(?:\b(?:not|never|no|none|neither|nothing|cannot|unable|without|failed to)|n't)\b(?! only| problem| worries| longer)(?:(?!\band (?:I|the|all|your)\b)[^,:(])*$/i;
const clauseBreak = /; | [—–-] |—|,? \b(?:but|however|although|though|so(?! that)|while|whereas)\b,? /gi;

/** The words of the clause before `index`. */
export function clauseBefore(text: string, index: number): string {
  return text.slice(0, index).split(clauseBreak).at(-1) ?? "";
}

export function clauseAfter(text: string, index: number): string {
  return text.slice(index).split(clauseBreak, 1)[0] ?? "";
}

/** Whether what follows these words is told as a fact. */
export function isAsserted(before: string): boolean {
  return !denial.test(before) && !unreal.some((pattern) => pattern.test(before));
}

/** Leaves out code, quotations, questions, lists of plans, and letters drafted for someone else to send. */
export function readStatements(report: Document): Statement[] {
  const statements: Statement[] = [];
  let lead = "";
  let isDraft = false;
  for (const line of markdownLines(report)) {
    if (isFenced(line) || line.text.startsWith(">")) continue;
    const plain = plainWords(line.text.slice(0, 300));
    const opens: boolean =
      letterOpening.test(plain) || (draftLead.test(lead) && /^(?:Hi|Hello|Hey)\b/.test(plain));
    isDraft = opens || (isDraft && !letterEnd.test(plain));
    const isEntry = entry.test(line.text);
    if (!isEntry && /\w/.test(plain)) lead = plain.slice(plain.lastIndexOf(". ") + 1);
    if (line.block?.type === "table" && line.block.range[0] === line.range[0] && /change/i.test(plain))
      lead = plain;
    if (isDraft || /^\W*\[ \]/.test(plain) || (isEntry && planLead.test(lead))) continue;
    const start = marker.exec(line.text)?.[0].length ?? 0;
    const body = line.text.slice(start, 4_000).replace(speech, (quoted) => " ".repeat(quoted.length));
    const isOne = body.startsWith("|") || !/[.!?]\S{0,4} /.test(body);
    for (const [from, to] of isOne ? [[0, body.length] as Range] : sentenceRanges(body)) {
      const written = body.slice(from, Math.min(to, from + 600));
      const text = plainWords(written).trim();
      const commands = written.split("`").filter((part, index) => index % 2 === 1 && part.includes(" "));
      const offset = line.range[0] + start;
      if (!/\?\W*$/.test(text))
        statements.push({ text, range: [offset + from, offset + to], commands, lead: isEntry ? lead : null });
    }
  }
  return statements;
}
