import { excerpt } from "../../text/format";
import { trimRange } from "../../text/match-ranges";
import { unitRanges } from "../../text/measure-length";
import type { Range } from "../../text/range";
import { ofPart } from "../proposable";
import type { Observation, Verifier } from "../verifier";
import { readStartEnd } from "./read-start-end";
import { type StartEndOptions, startEndOptions } from "./start-end-options";

type Side = "start" | "end";

export const startEnd: Verifier<StartEndOptions> = {
  id: "start-end",
  title: "Start and end",
  summary: "Checks the first or last words of the text or of one paragraph.",
  options: startEndOptions,
  read: readStartEnd,
  proposals: (["starts", "ends"] as const).map((edge) => ({
    name: `${edge}-with`,
    from: "terms",
    hint: "the answer starts or ends with the quoted words",
    needs: [edge],
    excludes: ["ban", edge === "starts" ? "ends" : "starts", ...ofPart],
    options: ({ terms, numbers }) =>
      terms.length === 1 && numbers.length === 0 ? { [edge]: terms[0] } : null,
  })),
  describe: (options) => describe(options),
  verify({ deliverable }, options) {
    const { text } = deliverable;
    const { starts, ends, paragraph, forbidden = false } = options;
    const range = paragraph
      ? unitRanges(deliverable, "paragraphs").at(paragraph > 0 ? paragraph - 1 : paragraph)
      : trimRange(text, [0, text.length]);
    const asked = `Asked for ${describe(options)}`;
    const change = forbidden ? "Use other words there" : `Put nothing ${starts ? "before" : "after"} that`;
    const repair = `The task asks for ${describe(options, Infinity)}. ${change}.`;
    const expected = { starts, ends, ...(forbidden && { forbidden }) };
    if (!range) {
      const measured = "no such paragraph";
      return {
        findings: [{ status: "failed", expected, measured, message: `${asked}, gave ${measured}`, repair }],
      };
    }
    const observe = (side: Side, phrase: string): Observation => {
      const width = Math.min(range[1] - range[0], Math.max(30, phrase.length));
      const edge: Range = side === "start" ? [range[0], range[0] + width] : [range[1] - width, range[1]];
      const observed = excerpt(text.slice(...edge), 60);
      const measured = `${side}s with "${observed}"`;
      const found = { expected, observed, measured, range: edge };
      return hasEdge(text.slice(...range), side, phrase) !== forbidden
        ? { ...found, status: "passed", message: `${asked}, and it ${forbidden ? "does not" : "is there"}` }
        : { ...found, status: "failed", message: `${asked}, but it ${measured}`, repair };
    };
    const sides = [...(starts ? [observe("start", starts)] : []), ...(ends ? [observe("end", ends)] : [])];
    return {
      findings: [sides.find(({ status }) => status === "failed") ?? sides[0]].flatMap((one) => one ?? []),
    };
  },
};

function describe({ starts, ends, paragraph, forbidden }: StartEndOptions, length = 60): string {
  const quote = (phrase: string): string => `"${excerpt(phrase, Math.min(length, phrase.length))}"`;
  const subject = !paragraph ? "a text" : paragraph === -1 ? "a last paragraph" : `a paragraph ${paragraph}`;
  if (forbidden) {
    const sides = [starts && `start with ${quote(starts)}`, ends && `end with ${quote(ends)}`];
    return `${subject} that does not ${sides.filter(Boolean).join(" or ")}`;
  }
  if (starts === '"' && ends === '"') return `${subject} in double quotation marks`;
  const sides = [starts && `starts with ${quote(starts)}`, ends && `ends with ${quote(ends)}`];
  return `${subject} that ${sides.filter(Boolean).join(" and ")}`;
}

function normalize(text: string): string {
  return text.normalize("NFC").toLowerCase().replace(/[“”]/g, '"').replace(/[‘’]/g, "'").replace(/\s+/g, " ");
}

const wordCharacter = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u;

/** Emphasis, a heading's marks and quotation marks may stand outside the phrase, and so may a full stop. */
function hasEdge(whole: string, side: Side, phrase: string): boolean {
  const wanted = normalize(phrase);
  const reach = phrase.length * 4 + 40;
  const text = normalize(side === "start" ? whole.slice(0, reach) : whole.slice(-reach));
  const index = side === "start" ? text.indexOf(wanted) : text.lastIndexOf(wanted);
  if (index < 0) return false;
  const [before, after] = [text.slice(0, index), text.slice(index + wanted.length)];
  const outside = side === "start" ? before : after;
  if (wanted === '"') return outside === "" && whole.length > 1;
  const [inner = "", next = ""] = side === "start" ? [wanted.at(-1), after[0]] : [wanted[0], before.at(-1)];
  if (wordCharacter.test(inner) && wordCharacter.test(next)) return false;
  return (side === "end" && !/[.!?]$/.test(wanted) ? /^[*_"'.! ]*$/ : /^[*_"'#> ]*$/).test(outside);
}
