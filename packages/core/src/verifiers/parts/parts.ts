import { type Bounds, describeBounds, type Noun } from "../../text/bounds";
import { matchRanges, rangesBetween } from "../../text/match-ranges";
import { escapePattern } from "../../text/pattern";
import type { Range } from "../../text/range";
import { boundsOf } from "../../wording/read-quantity";
import { leastBytes, observeCount } from "../observe-count";
import type { Observation, Verifier } from "../verifier";
import { type PartsOptions, partsOptions } from "./parts-options";
import { readParts } from "./read-parts";

export const parts: Verifier<PartsOptions> = {
  id: "parts",
  title: "Separated parts",
  summary: "Counts the parts between a separator such as ***.",
  options: partsOptions,
  read: readParts,
  leastBytes,
  describe: (options) => describeBounds(limitsOf(options), nounOf(options)),
  verify({ deliverable: { text } }, options) {
    const separators = matchRanges(text, separatorPattern(options.separator));
    const found = rangesBetween(text, separators);
    const counted = observeCount(found, limitsOf(options), nounOf(options));
    if (counted.status === "failed") return { findings: [counted] };
    const fault = (what: string, range: Range, repair: string): Observation => {
      const message = `Asked for ${parts.describe(options)}, but ${what}`;
      return { ...counted, status: "failed", message, range, repair };
    };
    const doubled = separators.find(
      ([start], index) => index > 0 && !text.slice(separators[index - 1]?.[1], start).trim(),
    );
    if (doubled)
      return { findings: [fault("one is empty", doubled, "Put only one separator between two parts.")] };
    const repeated = options.distinct ? firstRepeat(text, found) : undefined;
    return {
      findings: [repeated ? fault("one repeats another", repeated, "Make every part different.") : counted],
    };
  },
};

function limitsOf(options: PartsOptions): Bounds {
  return (options.min ?? options.max) === undefined ? { min: 2 } : boundsOf(options);
}

function nounOf({ separator }: PartsOptions): Noun {
  return [`part separated by ${separator}`, `parts separated by ${separator}`];
}

function separatorPattern(separator: string): RegExp {
  if (!/^(.)\1+$/.test(separator)) return new RegExp(escapePattern(separator), "g");
  const run = `${escapePattern(separator.charAt(0))}{${separator.length},}`;
  // A short run that touches other text is Markdown: ***emphasis***, a table's |---|, a ### heading.
  if (separator === "###") return /(?<!\S)#{3,}(?=[ \t]*$)/gm;
  if (separator.length > 3) return new RegExp(run, "g");
  const apart = String.raw`(?<![^\s.!?"])${run}(?=\.?(?:[\s"]|$))(?! \|)`;
  // Asterisks that open a line and are never closed are no emphasis.
  return new RegExp(separator === "***" ? String.raw`${apart}|^ ?\*{3}(?=[^*\r\n]*$)` : apart, "gm");
}

function firstRepeat(text: string, found: Range[]): Range | undefined {
  const seen = new Set<string>();
  return found.find((range) => seen.size === seen.add(text.slice(...range)).size);
}
