import { InputError } from "../input-error";
import { excerpt, formatNumber } from "../text/format";

const mostTokens = 2_000_000_000;

/** What people, data frames and failed formulas leave where there is no number. */
const unknown = /^(?:|[-–—]|<?n\/?a>?|\.?nan|-?\.?inf(?:inity)?|null|none|#[\p{L}\d/]{2,12}[!?]?)$/iu;

/** A count of tokens, given as a number or as text. Null is unknown. */
export function readCount(given: unknown): number | null {
  if (given === null || given === undefined) return null;
  const written = typeof given === "object" ? JSON.stringify(given) : String(given);
  const text = written.normalize("NFKC").trim();
  if (unknown.test(text)) return null;
  const count = typeof given === "number" ? given : numberIn(text);
  if (!Number.isInteger(count) || count < 0)
    throw new InputError(
      `"${excerpt(text, 40)}" is no whole number of tokens. Leave an unknown count empty.`,
    );
  if (count > mostTokens)
    throw new InputError(`"${excerpt(text, 40)}" is over the limit of ${formatNumber(mostTokens)} tokens.`);
  return count;
}

function numberIn(text: string): number {
  // Tokens are whole, so a mark before three digits can only group thousands.
  const digits = /^([1-9]\d{0,2}(?:[,.'’ ]\d{3}){1,3}|\d{1,12})(?:[.,]0{1,2})?$/.exec(text)?.[1];
  if (digits) return Number(digits.replace(/\D/g, ""));
  return /^\d(?:\.\d+)?e\+?\d+$/i.test(text) ? Number(text) : Number.NaN;
}
