import { wordSet } from "../../text/word-list";
import type { Equation } from "./find-equations";
import { isOperator, type Token } from "./tokens";

const grammar = wordSet(
  "a an the and so for per each on at is which because total altogether left remaining",
);

/** The word after each number, in the singular. Empty for a number without one. */
export function unitsOf(side: Token[]): string[] {
  return side.flatMap(({ kind }, at) => {
    const next = side[at + 1];
    if (kind !== "number") return [];
    return next?.kind === "word" && !grammar.has(next.text)
      ? next.text.replace(/(?<=..)s?(?:\/.*)?$/, "")
      : "";
  });
}

/** Whether an equation says that a calculation has a value, unlike "2x + 3 = 7" or "90-100 = 4 stars". */
export function isCalculation({ left, right }: Equation): boolean {
  const operators = left.filter((token, at) => (isOperator(token) && at > 0) || token.kind === "frac");
  const isImplied = left.some(({ kind }, at) => kind === "(" && /number|\)/.test(left[at - 1]?.kind ?? ""));
  if (operators.length === 0 && !isImplied) return false;
  const both = [...left, ...right];
  // "007", "2024-01-15"
  if (both.some(({ kind, text }) => kind === "number" && /^0\d/.test(text))) return false;
  if (new Set(both.flatMap(({ currency }) => currency ?? [])).size > 1) return false;
  return hasOneMeasure(left, right) && !isNotation(left, right, operators);
}

function hasOneMeasure(left: Token[], right: Token[]): boolean {
  const [given, results] = [unitsOf(left), unitsOf(right)];
  const named = given.filter((unit) => unit !== "");
  const isUniform = new Set([...given, ...results]).size === 1;
  // A letter may be a variable or a scale: "4x", "5k".
  const hasLetter = [left, right].some((side) =>
    side.some(
      ({ kind, text, touches }) =>
        kind === "word" &&
        /^[a-z\p{sc=Greek}]/u.test(text) &&
        (touches || (text.length === 1 && text !== "a")),
    ),
  );
  const adds = left.some(({ kind }) => kind === "+" || kind === "-");
  if (hasLetter) return isUniform && adds;
  if (adds && new Set(given).size > 1) return false;
  return named.length === 0 || results.every((unit) => unit === "" || named.includes(unit));
}

/** A range, a score, a date or a share of something unnamed. */
function isNotation(left: Token[], right: Token[], operators: Token[]): boolean {
  const [first = 0, second = 0] = left.flatMap(({ kind, text }) =>
    kind === "number" ? Number(text.replaceAll(",", "")) : [],
  );
  const [operator] = operators;
  const isBare =
    left.every(({ kind }) => kind !== "(") && operators.every(({ kind }) => kind === operator?.kind);
  if (operator?.kind === "-" && isBare) {
    const isScore = operator.touches && /^(?:point|pt|win|goal|set)/.test(right.at(-1)?.text ?? "");
    return isScore || (first < second && right[0]?.kind !== "-");
  }
  if (operator?.kind !== "frac" && !(operator?.kind === "/" && isBare && operator.touches)) return false;
  const isShare =
    right.some(({ kind }) => kind === "%" || kind === "/" || kind === "frac") ||
    /^0?[.,]/.test(right[0]?.text ?? "");
  const isDate = operators.length === 2 && operator.kind === "/" && first <= 31 && second <= 31;
  return isDate || (first === 24 && second === 7) || (operators.length === 1 && first <= second && !isShare);
}
