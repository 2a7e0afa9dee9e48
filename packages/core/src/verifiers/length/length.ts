import { type Bounds, describeBounds, isWithin, type Noun } from "../../text/bounds";
import { type Document, parseDocument } from "../../text/document";
import { formatNumber, plural } from "../../text/format";
import { type LengthUnit, measureLength, unitRanges } from "../../text/measure-length";
import type { Range } from "../../text/range";
import { leastBytes } from "../observe-count";
import type { Evidence, Observation, Verifier } from "../verifier";
import { type LengthOptions, lengthOptions } from "./length-options";
import { measuredParts } from "./measured-parts";
import { readLength } from "./read-length";

/** How far from a rough length still passes, and how far is only a warning. */
const tolerance = { passed: 0.15, warning: 0.5 };

/** Far less than any real text has, and more than "x". */
const bytesPerUnit = { characters: 0.1, words: 0.5, sentences: 10, paragraphs: 20, lines: 2 };

/** How much more than twice its limit a reply must have to be stopped. */
const slack = { characters: 1000, words: 150, sentences: 15, paragraphs: 10, lines: 20 };

export const length: Verifier<LengthOptions> = {
  id: "length",
  title: "Length",
  summary: "Counts words, sentences, paragraphs, characters or lines.",
  options: lengthOptions,
  read: readLength,
  leastBytes: ({ min, max, about, unit, per }) =>
    leastBytes({ min: min ?? about, max }, per === "text" ? bytesPerUnit[unit] : null),
  overruns({ soFar }, { unit, about, max = about && around(about, tolerance.warning).max, per, orPerItem }) {
    if (max === undefined || per !== "text" || orPerItem) return false;
    return measureLength(soFar, unit) > 2 * max + slack[unit];
  },
  // A loop with no break in it is one sentence or line for ever, so those go by its turns.
  hasRoomFor: ({ text, times }, { unit, min = 0, max = min, about = max }) =>
    (unit === "words" || unit === "characters" ? measureLength(parseDocument(text), unit) : times) <=
    2 * about,
  proposals: (["words", "sentences", "paragraphs", "characters"] as const).map((unit) => ({
    name: unit,
    from: "numbers",
    excludes: ["starts", "ends", "uppercase", "lowercase"],
    options({ bounds, number, precision, per, mayBeForEach }) {
      if (mayBeForEach) return "the length may be for each or for all";
      // As the rules do: nobody who asks for 500 words means exactly that.
      const isRough =
        precision === "about" ||
        (precision === "bare" && number > 12 && (unit === "words" || unit === "characters"));
      return { unit, ...(isRough ? { about: number } : bounds), per: per ?? "text" };
    },
  })),
  describe,
  verify(evidence, options) {
    if (options.per === "text") return { findings: [observeWhole(evidence, options)] };
    const [likeliest, ...others] = measuredParts(evidence, options.per).map((parts) =>
      observeEach(evidence.deliverable, parts, options),
    );
    if (likeliest && others.every(({ status }) => status === likeliest.status))
      return { findings: [likeliest] };
    const why = likeliest
      ? `could not tell the ${options.per}s from their groups`
      : `found no ${options.per} to measure`;
    return { findings: [{ status: "inconclusive", message: `Asked for ${describe(options)}, but ${why}` }] };
  },
};

function observeWhole(evidence: Evidence, options: LengthOptions): Observation {
  const whole = observe(unitRanges(evidence.deliverable, options.unit), options);
  if (whole.status !== "failed" || !options.orPerItem) return whole;
  const readings = measuredParts(evidence, "item").map((parts) =>
    observeEach(evidence.deliverable, parts, options),
  );
  if (readings.length > 0 && readings.every(({ status }) => status === "failed")) return whole;
  const message = `${whole.message} in all, and the task does not say whether that is "each" or "in total"`;
  return { ...whole, status: "inconclusive", message };
}

/** Reports the worst of the parts, and marks all that are as bad. */
function observeEach(document: Document, parts: Range[], options: LengthOptions): Observation {
  const measured = parts.map((part, index) => {
    const units = unitRanges(document, options.unit, part);
    return { part, index, units, status: statusOf(units.length, options) };
  });
  const worst =
    measured.find(({ status }) => status === "failed") ?? measured.find(({ status }) => status === "warning");
  if (!worst) {
    const all = plural(parts.length, options.per);
    const message = `Asked for ${describe(options)}, kept to it in ${all}`;
    return { ...observe(measured[0]?.units ?? [], options), message, measured: `${all} within it` };
  }
  return {
    ...observe(worst.units, options, ` in ${options.per} ${worst.index + 1}`),
    range: worst.part,
    items: measured.filter(({ status }) => status === worst.status).map(({ part }) => part),
  };
}

function nounOf(unit: LengthUnit): Noun {
  return [unit.slice(0, -1), unit];
}

function describe(options: LengthOptions): string {
  const noun = nounOf(options.unit);
  const amount = options.about ? `about ${plural(options.about, ...noun)}` : describeBounds(options, noun);
  return options.per === "text" ? amount : `${amount} per ${options.per}`;
}

function around(target: number, share: number): Bounds {
  return { min: Math.floor(target * (1 - share)), max: Math.ceil(target * (1 + share)) };
}

function statusOf(count: number, options: LengthOptions): "passed" | "warning" | "failed" {
  if (!options.about) return isWithin(count, options) ? "passed" : "failed";
  if (isWithin(count, around(options.about, tolerance.passed))) return "passed";
  return count > 0 && isWithin(count, around(options.about, tolerance.warning)) ? "warning" : "failed";
}

function observe(units: Range[], options: LengthOptions, where = ""): Observation {
  const { unit, per, about, orPerItem: _, ...limits } = options;
  const expected = about ? around(about, tolerance.passed) : limits;
  const status = statusOf(units.length, options);
  const measured = plural(units.length, ...nounOf(unit));
  const message = `Asked for ${describe(options)}, gave ${formatNumber(units.length)}${where}`;
  const observation = { status, expected, observed: units.length, measured, message };
  if (status === "passed") return observation;
  const excess = expected.max === undefined ? undefined : units[expected.max];
  const last = units.at(-1);
  const change = `${excess ? "Shorten" : "Lengthen"} ${per === "text" ? "it" : `every ${per} that needs it`}`;
  return {
    ...observation,
    range: last ? [(excess ?? last)[0], last[1]] : null,
    repair: `The task asks for ${describe(options)} and you gave ${measured}${where}. ${change}.`,
  };
}
