import { parseDocument } from "../../text/document";
import { formatNumber, plural } from "../../text/format";
import { type LengthUnit, measureLength } from "../../text/measure-length";
import { isLengthIn } from "../length/length-options";
import type { Evidence } from "../verifier";
import { readSizeClaims, type SizeClaim } from "./read-size-claims";
import type { TestedClaim } from "./tested-claim";

/** Each length claim has the reply measured again, without its own sentence. */
const mostSizeClaims = 6;

export function testSizeClaims(evidence: Evidence, tolerance: number): TestedClaim[] {
  const { estimate } = evidence.usage;
  const asked: SizeClaim[] =
    estimate === undefined
      ? []
      : [{ amount: estimate, unit: "tokens", precision: "about", side: "output", range: [0, 0] }];
  return [...readSizeClaims(evidence.reply, mostSizeClaims), ...asked].map((said): TestedClaim => {
    const { amount, unit, range } = said;
    const candidates = unit === "tokens" ? tokenCounts(evidence, said) : lengths(evidence, said, unit);
    const agreeing = candidates.find((candidate) => agrees(said, candidate, tolerance));
    const observed = agreeing ?? candidates[0] ?? null;
    const check = evidence.checks.findIndex((one) => isLengthIn(unit, one));
    const claim = {
      kind: unit === "tokens" ? "tokens" : "length",
      claimed: amount,
      observed,
      holds: observed === null ? null : agreeing !== undefined,
      measured: observed === null ? null : plural(observed, unit.slice(0, -1)),
      range,
      ...(asked.includes(said) && { said: plural(amount, "token") }),
      check: check < 0 ? null : check,
    } as const;
    if (observed === null || claim.holds) return { claim };
    const bound = said.precision.startsWith("at ") ? `${said.precision} ` : "";
    const source = unit === "tokens" ? "the provider counted" : "measured";
    const gap = `${formatNumber(Math.abs(amount - observed))} too ${amount > observed ? "high" : "low"}`;
    const message = `Said ${bound}${plural(amount, unit.slice(0, -1))}, ${source} ${formatNumber(observed)}: ${gap}`;
    return { claim, finding: { status: "warning", message } };
  });
}

function agrees({ amount, precision }: SizeClaim, observed: number, tolerance: number): boolean {
  if (precision === "at most") return observed <= amount;
  if (precision === "at least") return observed >= amount;
  return Math.abs(amount - observed) <= (precision === "exact" ? 0 : observed * tolerance);
}

function tokenCounts({ usage: { inputTokens, outputTokens } }: Evidence, { side }: SizeClaim): number[] {
  const total = inputTokens === null || outputTokens === null ? null : inputTokens + outputTokens;
  const counts =
    side === null ? [outputTokens, total] : [{ input: inputTokens, output: outputTokens, total }[side]];
  return counts.filter((count) => count !== null);
}

function lengths(
  { reply, deliverable, deliverablePath, deliverableMissing }: Evidence,
  { range }: SizeClaim,
  unit: LengthUnit,
): number[] {
  if (deliverableMissing) return [];
  const whole = measureLength(deliverable, unit);
  if (deliverablePath !== null && deliverable !== reply) return [whole];
  const rest = reply.text.slice(0, range[0]) + reply.text.slice(range[1]);
  return [measureLength(parseDocument(rest), unit), whole];
}
