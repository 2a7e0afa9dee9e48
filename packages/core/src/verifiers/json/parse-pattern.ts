/** A pattern as a tree. An `atom` takes one character or none, so the engine that tests it cannot backtrack. */
export type PatternNode =
  | { kind: "atom"; pattern: RegExp }
  | { kind: "choice"; sequences: PatternNode[][] }
  | { kind: "repeat"; node: PatternNode; min: number; max: number }
  | { kind: "look"; node: PatternNode; behind: boolean; negated: boolean };

const groupOpening = /\((?:\?(?:<?[=!]|:|<\w+>))?/y;
const quantifier = /(?:[*+?]|\{(\d+)(,?)(\d*)\})\??/y;
const atom = /\[(?:\\.|[^\\\]])*\]|\\(?:[pPu]\{[^}]*\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[a-zA-Z]|.)|./suy;

/** Throws for an invalid pattern, and for a backreference, which no linear engine can follow. */
export function parsePattern(source: string): PatternNode {
  const flags = flagsOf(source);
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(source);
    if (match) at = pattern.lastIndex;
    return match;
  };

  function choice(): PatternNode {
    const sequences: PatternNode[][] = [[]];
    while (at < source.length && !take(/\)/y)) {
      if (take(/\|/y)) sequences.push([]);
      else sequences.at(-1)?.push(repeated(term()));
    }
    return { kind: "choice", sequences };
  }

  function term(): PatternNode {
    const group = take(groupOpening)?.[0];
    if (group && /[=!]$/.test(group))
      return { kind: "look", node: choice(), behind: group.includes("<"), negated: group.endsWith("!") };
    if (group) return choice();
    const text = take(atom)?.[0] ?? "";
    if (/^\\[1-9k]$/.test(text)) throw new Error("backreferences cannot be matched in linear time");
    return { kind: "atom", pattern: new RegExp(text, `${flags}y`) };
  }

  function repeated(node: PatternNode): PatternNode {
    const [mark, least, comma, most] = take(quantifier) ?? [];
    if (!mark) return node;
    if (least === undefined)
      return { kind: "repeat", node, min: Number(mark[0] === "+"), max: mark[0] === "?" ? 1 : Infinity };
    return {
      kind: "repeat",
      node,
      min: Number(least),
      max: comma ? Number(most || Infinity) : Number(least),
    };
  }

  return choice();
}

/** Schemas written for Python escape more than JavaScript's Unicode mode allows. */
function flagsOf(source: string): string {
  try {
    return new RegExp(source, "u").flags;
  } catch {
    return new RegExp(source).flags;
  }
}
