import { type Convention, evaluate, lastPlace } from "./evaluate";
import type { Equation } from "./find-equations";
import { isCalculation, unitsOf } from "./is-calculation";
import { isOperator, type Token } from "./tokens";

export interface Tested {
  holds: boolean;
  /** What the left side comes to, as a percentage where the right side is one. */
  value: number;
}

/** The usual one is first. */
const conventions: Convention[] = ([".", ","] as const).flatMap((decimal) =>
  (["fraction", "plain", "relative"] as const).flatMap((percent) =>
    [false, true].map((tightFractions) => ({ decimal, percent, tightFractions })),
  ),
);

/** From one unit to the next: cents, minutes, inches, ounces, days, bytes, thousands. */
const conversions = [100, 1e3, 1e6, 1e9, 1e12, 60, 3600, 24, 7, 12, 16, 36, 52, 365, 5280, 1024, 1024 ** 2];
/** These are as likely to be slips, so they need a unit on the left. */
const smallConversions = [3, 4, 8, 10, 30];

/** An equation holds if it does by any convention. Null when it is no calculation, or cannot be read. */
export function testEquation(equation: Equation): Tested | null {
  if (!isCalculation(equation)) return null;
  const { left, right } = equation;
  const usual = conventions.find((one) => !Number.isNaN(evaluate(left, one) + evaluate(right, one)));
  // In "2+2=4,3+3=6" the comma is no decimal one.
  const isRunTogether =
    usual?.decimal === "," &&
    [left, right].flat().filter(({ text }) => /\d,\d/.test(text)).length === 1 &&
    left.every(({ kind }) => kind !== "/");
  if (!usual || isRunTogether) return null;
  const hasPercent = [left, right].some((side) => side.some(({ kind }) => kind === "%"));
  const hasFraction = left.some(({ kind }) => kind === "/" || kind === "^");
  const hasMark = [left, right].some((side) => side.some(({ text }) => /[.,]/.test(text)));
  const holds = conventions.some(
    (one) =>
      (hasPercent || one.percent === "fraction") &&
      (!isPriced(left) || one.percent !== "plain") &&
      (hasFraction || !one.tightFractions) &&
      (hasMark || one.decimal === ".") &&
      (agrees(left, right, one) || agreesInPart(left, right, one)),
  );
  return { holds, value: evaluate(left, usual) * (right.at(-1)?.kind === "%" ? 100 : 1) };
}

/** A running chain goes on from its result, as in "2 + 3 = 5 * 2", and a dash may only set off a label. */
function agreesInPart(left: Token[], right: Token[], convention: Convention): boolean {
  const dash = left.findIndex(({ kind, touches }, at) => kind === "-" && !touches && !left[at + 1]?.touches);
  const isLabelled =
    dash > 0 &&
    left.slice(0, dash).every((token) => !isOperator(token)) &&
    left.slice(dash + 1).some(isOperator);
  if (isLabelled && agrees(left.slice(dash + 1), right, convention)) return true;
  const cuts = right.flatMap((token, at) => (at > 0 && isOperator(token) ? at : [])).slice(0, 3);
  return cuts.some((at) => agrees(left, right.slice(0, at), convention));
}

function agrees(left: Token[], right: Token[], convention: Convention): boolean {
  const [value, said] = [evaluate(left, convention), evaluate(right, convention)];
  if (Number.isNaN(value + said)) return false;
  if (isNear(value, said, 0)) return true;
  const [result, another] = right.filter(({ kind }) => kind === "number");
  const scale = right.some(({ kind }) => kind === "%") && convention.percent !== "plain" ? 0.01 : 1;
  const place = result && !another ? lastPlace(result.text, convention.decimal) * scale : 0;
  // Up or down, since 10 people need 4 cars of 3. A value that the digits shown could hold was not rounded.
  const isRounded = (exact: number): boolean =>
    place > 0 && !isNear(exact / place, Math.round(exact / place), 0) && Math.abs(exact - said) < place;
  if (isRounded(value) || isRoundFigure(value, said)) return true;
  const slack = leeway(left, convention, 3) + (another ? leeway(right, convention, 1) : 0);
  if (slack > 0 && isNear(value, said, slack + place / 2)) return true;
  return factorsOf(left, right).some((factor) =>
    [value * factor, value / factor].some((converted) => isNear(converted, said, place < 1 ? place / 2 : 0)),
  );
}

function isNear(a: number, b: number, slack: number): boolean {
  return Math.abs(a - b) <= slack + Math.max(Math.abs(a), Math.abs(b)) * 1e-12;
}

/** "7,000,000" for 7,006,652, and "330" for 333.3. For 391, "390" is a slip. */
function isRoundFigure(value: number, said: number): boolean {
  const zeros = Number.isSafeInteger(said) ? (/(?<=[1-9])0+$/.exec(String(said))?.[0].length ?? 0) : 0;
  const isClose = Math.abs(value - said) <= Math.min(10 ** zeros / 2, Math.abs(value) * 0.05);
  return isClose && zeros >= (Number.isInteger(value) ? 3 : 1);
}

/** How far a side could be off if its decimals of at least `digits` digits were rounded, as in "3.14 * 25". */
function leeway(side: Token[], convention: Convention, digits: number): number {
  const hasPower = side.some(({ kind }) => kind === "^");
  if (digits > 1 && !hasPower && !side.some(({ kind }) => kind === "*" || kind === "/")) return 0;
  const value = evaluate(side, convention);
  const rounded = side.filter(({ kind, text }, at) => {
    const isMantissa = digits === 1 && at === 0 && side[2]?.text === "10" && side[3]?.kind === "^";
    const significant = text.replace(/\D/g, "").replace(/^0+/, "");
    const isInexact = significant.length >= digits || /^(?:33|67|66)$/.test(significant);
    return (
      kind === "number" &&
      (isMantissa || (text.includes(convention.decimal) && isInexact && !text.endsWith("0")))
    );
  });
  return rounded
    .slice(0, 8)
    .reduce((sum, token) => sum + Math.abs(evaluate(side, convention, token) - value), 0);
}

/** The factors by which a change of unit could separate the sides: "3 * 20 = 1 hour". */
function factorsOf(left: Token[], right: Token[]): number[] {
  const given = unitsOf(left);
  const isUniform = new Set([...given, ...unitsOf(right)]).size === 1;

  if (isUniform) return isPriced(left) === isPriced(right) ? [] : [100];
  return given.some((unit) => unit !== "") ? [...conversions, ...smallConversions] : conversions;
}

function isPriced(side: Token[]): boolean {
  return side.some(({ currency }) => currency);
}
