import type { Document } from "../../text/document";
import { markdownLines } from "../../text/markdown-lines";
import type { Range } from "../../text/range";
import { wordSet } from "../../text/word-list";
import { isOperator, type Token, tokenize } from "./tokens";

/** The numbers, operators and units on both sides of one equals sign. */
export interface Equation {
  left: Token[];
  right: Token[];
  range: Range;
}

const longestSide = 80;
const longestUnit = 3;
/** Before a sum, these make it a part of something larger: "half of 8 + 2", "log 10 + 1". */
const takesOperand =
  wordSet(`of twice half double triple than by times plus minus over root sqrt log ln exp sin cos
  tan mod choose negative squared cubed`);
/** After a result, these change its value: "3 squared", "3 out of 4". */
const changesResult = wordSet(
  "squared cubed factorial times over out plus minus less point pi choose am pm o'clock",
);
/** After these a sum stands by itself, whatever number came before: "8 pens cost 8 * $3". */
const startsResult = wordSet(
  "is are was were be cost costs so has have had make makes take takes need needs",
);
const conjunctions = wordSet("and or but because since then if when while which that than to");
const inlineCode = /`[^`]{1,500}`/g;
const listMarker = /^(?:#{1,6} )?(?:[-*•–]|\d{1,3}[.)]) /;

/** Equations between numbers alone, outside code and block quotes. */
export function findEquations(document: Document): Equation[] {
  if (!/[=＝]|equal/.test(document.text)) return [];
  const lines = markdownLines(document);
  const goesOn = (index: number): boolean => /^&?=/.test(lines[index]?.text ?? "");
  const statements: Token[][] = [];
  for (const [index, { text, range, block }] of lines.entries()) {
    const isCarriedOver = /[\d)] ?[-+×/] ?$/.test(lines[index - 1]?.text.slice(-4) ?? "");
    const isRead = block?.type !== "code" && !text.startsWith(">") && !isCarriedOver;
    const hasEquals = /[=＝]|equal/.test(text) || goesOn(index + 1);
    const blanked = (): string =>
      text
        .replace(listMarker, (marker) => " ".repeat(marker.length))
        .replace(inlineCode, (code) => "`".repeat(code.length));
    const tokens = isRead && hasEquals ? tokenize(blanked().replace(/\\\\$/, ""), range[0]) : [];
    const open = goesOn(index) ? statements.at(-1) : undefined;
    if (open) for (const token of tokens) open.push(token);
    else statements.push(tokens);
  }
  return statements.flatMap((tokens) =>
    tokens.flatMap((token, at) => (token.kind === "=" && equationAt(tokens, at)) || []),
  );
}

function equationAt(tokens: Token[], at: number): Equation | null {
  const left = leftSide(tokens, at);
  const right = left && rightSide(tokens, at);
  const [first, last] = [left?.[0], right?.findLast(({ kind }) => kind !== "word")];
  return left && right && first && last ? { left, right, range: [first.range[0], last.range[1]] } : null;
}

function isMathematical(token: Token | undefined): boolean {
  return token !== undefined && token.kind !== "word" && token.kind !== "other" && token.kind !== "=";
}

/** Whether the word at `at` is one of a few between a number and the next operator: "3 red apples + …". */
function isUnit(tokens: Token[], at: number): boolean {
  let [start, end] = [at, at];
  while (tokens[start]?.kind === "word" && at - start <= longestUnit) start--;
  while (tokens[end]?.kind === "word" && end - at <= longestUnit) end++;
  const follows = tokens[start]?.kind === "number" || tokens[start]?.kind === "%";
  const leads = isOperator(tokens[end]) || tokens[end]?.kind === "=" || tokens[end]?.kind === ")";
  const isClause = tokens
    .slice(start + 1, end)
    .some(({ text }) => startsResult.has(text) || conjunctions.has(text));
  return !isClause && start < at && end - start - 1 <= longestUnit && follows && leads;
}

function leftSide(tokens: Token[], at: number): Token[] | null {
  let start = at;
  for (let depth = 0; isMathematical(tokens[start - 1]) || isUnit(tokens, start - 1); start--) {
    depth += Number(tokens[start - 1]?.kind === ")") - Number(tokens[start - 1]?.kind === "(");
    if (depth < 0) break;
    if (at - start > longestSide) return null;
  }
  const [first, before] = [tokens[start], tokens[start - 1]];
  if (!first || !before || before.kind === "=" || before.kind === "(") return tokens.slice(start, at);
  // "x - 2 + 3", "f(2) + 1", "√16 + 9", "1'000 + 5"
  if (before.kind === "other") {
    const isBreak = /^[.,:;!?|"“→—：，。、]$|^\\(?:implies|rightarrow|quad)$|^=>$/.test(before.text);
    const isSigned = first.kind === "-" && !/^[.,:;]$/.test(before.text);
    return isBreak && !isSigned && !(first.touches && tokens[start - 2]?.kind === "number")
      ? tokens.slice(start, at)
      : null;
  }
  const isTotal = before.text === "of" && tokens[start - 2]?.text === "total";
  const isLatin = /[a-z\p{sc=Greek}]$/u.test(before.text);
  if (first.kind === "-" || (first.touches && isLatin) || (takesOperand.has(before.text) && !isTotal))
    return null;
  // "2 packs at $3 + $1"
  const earlier = tokens.slice(Math.max(0, start - 4), start).findLast(({ kind }) => kind !== "word");
  const isApart = earlier?.kind === "number" && startsResult.has(before.text);
  return isMathematical(earlier) && !isApart ? null : tokens.slice(start, at);
}

/** The side ends with the first word after its last number, which may be its unit. */
function rightSide(tokens: Token[], at: number): Token[] | null {
  let end = at + 1;
  for (let depth = 0; isMathematical(tokens[end]) || isUnit(tokens, end); end++) {
    const token = tokens[end];
    const isAside = token?.kind === "(" && !token.touches && /number|%/.test(tokens[end - 1]?.kind ?? "");
    depth += Number(token?.kind === "(") - Number(token?.kind === ")");
    if (depth < 0 || isAside) break;
    if (end - at > longestSide) return null;
  }
  const next = tokens[end];
  if (next?.kind === "other") {
    const isBreak =
      /^[.,;:|"”*—，。]$/.test(next.text) || (!next.touches && !/^[\\±√\p{N}]/u.test(next.text));
    return isBreak ? tokens.slice(at + 1, end) : null;
  }
  if (next?.kind !== "word") return tokens.slice(at + 1, end);
  // "2 hours and 30 minutes"
  const following = tokens[end + (tokens[end + 1]?.text === "and" ? 2 : 1)];
  const isCount = next.text === "times" && (following?.kind !== "word" || following.text === "as");
  return (changesResult.has(next.text) && !isCount) || following?.kind === "number"
    ? null
    : tokens.slice(at + 1, end + 1);
}
