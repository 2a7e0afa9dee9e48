import type { Token } from "./tokens";

/** One way to read what is written. */
export interface Convention {
  /** The mark before the decimals. The other one separates thousands. */
  decimal: "." | ",";
  /** "80 - 25%" as 80 - 0.25, as 80 - 25, or as 80 less a quarter of it. */
  percent: "fraction" | "plain" | "relative";
  /** "6 / 1/2" divides by a half. */
  tightFractions: boolean;
}

const shapes = {
  ".": /^(?:\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d+)?$/,
  ",": /^(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?$/,
};

/** NaN when the number is not written by that convention. */
export function numberValue(text: string, decimal: Convention["decimal"]): number {
  if (text.length > 40 || !shapes[decimal].test(text)) return Number.NaN;
  return Number(text.replaceAll(decimal === "." ? "," : ".", "").replace(",", "."));
}

/** What the last digit of a number is worth: 0.01 in "3.14". */
export function lastPlace(text: string, decimal: Convention["decimal"]): number {
  return 10 ** -(text.split(decimal)[1]?.length ?? 0);
}

/**
 * The value of an expression whose words are units. NaN when it is none, or has two readings. `raised` is a
 * number to take as one higher in its last digit.
 */
export function evaluate(side: Token[], convention: Convention, raised?: Token): number {
  const tokens = side.filter(({ kind }) => kind !== "word");
  const { decimal, percent, tightFractions } = convention;
  let at = 0;
  const take = (kind: Token["kind"]): boolean => tokens[at]?.kind === kind && ++at > 0;

  function sum(): number {
    let value = product();
    for (let sign = tokens[at]?.kind; take("+") || take("-"); sign = tokens[at]?.kind) {
      const start = at;
      const term = product();
      const isShare = percent === "relative" && at === start + 2 && tokens[at - 1]?.kind === "%";
      value += (sign === "+" ? 1 : -1) * (isShare ? value * term : term);
    }
    return value;
  }

  function product(): number {
    let value = signed();
    for (let divided = false; ; ) {
      if (take("*")) value *= signed();
      else if (take("/")) {
        value /= signed();
        divided = true;
      }
      // People disagree about "6 / 2(1 + 2)".
      else if (tokens[at]?.kind === "(" && tokens[at]?.touches)
        value *= divided ? signed() * Number.NaN : signed();
      else return value;
    }
  }

  function signed(): number {
    if (take("-")) return -signed();
    const base = atom();
    return take("^") ? base ** signed() : base;
  }

  function atom(): number {
    if (take("frac")) return atom() / atom();
    if (take("(")) {
      const value = sum();
      return take(")") ? value : Number.NaN;
    }
    let value = number();
    if (tightFractions && tokens[at]?.touches && tokens[at + 1]?.touches && take("/")) value /= number();
    return take("%") && percent !== "plain" ? value / 100 : value;
  }

  function number(): number {
    const token = tokens[at];
    if (!token || !take("number")) return Number.NaN;
    return numberValue(token.text, decimal) + (token === raised ? lastPlace(token.text, decimal) : 0);
  }

  const value = sum();
  return at === tokens.length && Number.isFinite(value) ? value : Number.NaN;
}
