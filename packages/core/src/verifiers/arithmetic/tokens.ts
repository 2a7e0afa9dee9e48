import { allMatches } from "../../text/all-matches";
import { anyOf } from "../../text/pattern";
import type { Range } from "../../text/range";

export type Operator = "+" | "-" | "*" | "/" | "^";

export type TokenKind = Operator | "number" | "%" | "(" | ")" | "frac" | "=" | "word" | "other";

export interface Token {
  kind: TokenKind;
  /** A number's digits, a word in lower case, or the mark as written. */
  text: string;
  range: Range;
  /** Nothing stands between this token and the one before. */
  touches: boolean;
  /** The sign before or after a number. */
  currency?: string;
}

const r = String.raw;
const operand = r`(?=[ *]{0,3}\\?[\p{Sc}(]?\.?\d)`;
const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** In order of precedence. `space` is whatever does not change the arithmetic. */
const lexicon: [kind: TokenKind | "space" | "raised", pattern: string][] = [
  ["^", r`\^|(?<=[\d)])\*\*(?=[\d(])|(?<=[\d)] )\*\*(?= [\d(])`],
  ["space", r`\s+|\*\*|<<[^<>]{1,200}>>`], // bold, and a calculator's note
  ["space", r`\\(?:left|right|boxed|mathbf|displaystyle)(?![a-z])|\\[,;! ()[\]]|&(?==)|\$(?! ?\.?\d)`],
  ["other", r`[<>!=]=|=[<>]|\d+(?::\d+)+|0[xb][\da-f]+`], // ">=", "10:30", "0x1f"
  ["number", r`(?:\\?\p{Sc} ?)?(?:\d+(?:(?:[.,]|\{,\})\d+)*|(?<![\p{L}.])\.\d+)(?: ?[€£¥](?! ?\d))?`],
  ["raised", r`(?<=[\d)])[${superscripts}]+`],
  ["%", r`\\?%|per ?cent\b`],
  ["+", r`[+＋]|plus${operand}`],
  ["-", r`[-−–]|minus${operand}`],
  ["*", r`[×·⋅]|\\?\*|\\(?:times|cdot)(?![a-z])|(?:times|multiplied by)${operand}`],
  ["*", r`(?<=\d)x(?=\p{Sc}?\d)|(?<= )x(?= )${operand}|(?<=(?:%|\d/\d{1,3}) )of${operand}`],
  ["/", r`[÷]|/(?!\p{L})|\\div(?![a-z])|divided by${operand}`],
  ["frac", r`\\[dt]?frac(?![a-z])`],
  ["(", r`[([{]`],
  [")", r`[)\]}]`],
  ["=", r`[=＝]|(?:equals|is equal to)${operand}`],
  ["word", r`\\(?:text|mathrm)\{[^{}]{1,40}\}|/?[\p{L}°][\p{L}\p{M}²³/']*`],
  ["other", r`\\[a-z]+|[^]`],
];
let pattern: RegExp | undefined;

/** The tokens of one line, which starts at `offset` in its text. */
export function tokenize(line: string, offset: number): Token[] {
  pattern ??= new RegExp(anyOf(...lexicon.map(([, source]) => `(${source})`)), "giu");
  const tokens: Token[] = [];
  for (const match of allMatches(line, pattern)) {
    const [written] = match;
    const kind = lexicon.find((_, index) => match[index + 1] !== undefined)?.[0] ?? "other";
    if (kind === "space") continue;
    const range: Range = [offset + match.index, offset + match.index + written.length];
    const place = { range, touches: tokens.at(-1)?.range[1] === range[0] };
    if (kind === "raised") {
      const text = [...written].map((digit) => superscripts.indexOf(digit)).join("");
      tokens.push({ kind: "^", text: "^", ...place }, { kind: "number", text, ...place });
    } else if (kind === "number") {
      tokens.push({
        kind,
        text: written.replace(/[^\d.,]/g, ""),
        currency: /\p{Sc}/u.exec(written)?.[0],
        ...place,
      });
    } else {
      const text = written
        .replace(/^\\(?:text|mathrm)\{(.*)\}$/, "$1")
        .trim()
        .toLowerCase();
      tokens.push({ kind, text, ...place });
    }
  }
  return tokens;
}

export function isOperator(token: Token | undefined): boolean {
  return token?.kind.length === 1 && "+-*/^".includes(token.kind);
}
