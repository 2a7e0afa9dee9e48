import { z } from "zod";
import { cardinal, cardinalValue } from "../../text/cardinal";
import { excerpt, formatNumber, listOf } from "../../text/format";
import { rangeSchema } from "../../text/range";
import { oneOf, phrase } from "../../text/word-list";
import type { Evidence } from "../verifier";
import { type Figure, readFigures } from "./read-figures";

export const unsourcedSchema = z.object({
  text: z.string(),
  file: z.string().nullable().describe("The file that `range` points into. Null for `output`."),
  range: rangeSchema,
});

export type Unsourced = z.infer<typeof unsourcedSchema>;

const most = { read: 5000, marked: 50, named: 8 };

/** The figures, dates and ids of a draft that stand in no source. It may have derived them, so they fail nothing. */
export function findUnsourced(evidence: Evidence): Unsourced[] {
  const { deliverable, deliverablePath: file } = evidence;
  const sources = sourcesOf(evidence);
  if (sources.length === 0 || /\.(?!(?:md|markdown|txt|json|csv|tsv|ya?ml)$)\w+$/i.test(file ?? ""))
    return [];
  const text = deliverable.text.replace(sourceCode, (code) => " ".repeat(code.length));
  let open: Figure[] = [];
  for (const figure of readFigures(text))
    if (isStated(text, figure) && open.push(figure) === most.read) break;

  for (const source of sources) {
    if (open.length === 0) break;
    const { known, values } = figuresIn(source);
    open = open.filter(
      ({ keys, amounts }) =>
        !keys.some((key) => known.has(key)) && !amounts.some((amount) => isAmong(amount, values)),
    );
  }
  return open.slice(0, most.marked).map(({ range }) => ({ text: text.slice(...range), file, range }));
}

export function describeUnsourced(unsourced: Unsourced[]): string {
  const texts = [...new Set(unsourced.map(({ text }) => `"${excerpt(text, 40)}"`))];
  const more = texts.length > most.named ? [`${formatNumber(texts.length - most.named)} more`] : [];
  return `In no source, so derived or invented: ${listOf([...texts.slice(0, most.named), ...more])}`;
}

/** What the model was given, and nothing that it wrote. Empty where it had neither context nor a tool's result. */
function sourcesOf({ task, system, context, transcript, stop }: Evidence): string[] {
  const steps = transcript ?? [];
  // What Crosscheck's own tool tells a producer is only that its file was saved.
  const results = steps.flatMap((step) =>
    step.type === "tool" && step.result && !(stop !== null && step.name === "write_file")
      ? step.result.text
      : [],
  );
  if (context.length + results.length === 0) return [];
  const said = steps.flatMap((step) =>
    step.type === "message" && step.role !== "assistant" ? step.text : [],
  );
  return [
    [task, system, ...context.map(({ name }) => name)].join("\n"),
    ...context.map(({ content }) => content),
    // Joined, since each source costs a pass over the open figures.
    [...results, ...said].join("\n"),
  ];
}

const inWords = new RegExp(String.raw`\b(?=[a-z])${cardinal}`, "gi");

function figuresIn(source: string): { known: Set<string>; values: Float64Array } {
  const known = new Set<string>();
  const values = new Set<number>();
  // In JSON a line break is written \n, and would join the figure after it.
  for (const { keys, amounts, implies } of readFigures(source.replace(/\\[nrt]/g, " "))) {
    for (const key of [...keys, ...implies]) known.add(key);
    for (const { value } of amounts) values.add(value);
  }
  for (const [words] of source.matchAll(inWords)) values.add(cardinalValue(words));
  return { known, values: Float64Array.from(values).sort() };
}

/** Whether one of the sorted values rounds to it. One digit says too little: 600,000 does not back "1 million". */
function isAmong({ value, step }: Figure["amounts"][number], values: Float64Array): boolean {
  const margin = step * (value / step < 10 ? 1e-6 : 0.500001);
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((values[middle] ?? 0) < value - margin) low = middle + 1;
    else high = middle;
  }
  return (values[low] ?? Number.POSITIVE_INFINITY) <= value + margin;
}

const sourceCode =
  /^ {0,3}```(?!(?:json|csv|ya?ml|text|markdown|md)\b)\w.*\n[\s\S]*?(?:^ {0,3}```|$(?![\s\S]))/gim;
const opensLine = /(?:^|\n)[ \t>#*_(|-]*$/;
const label = phrase`\b${oneOf("step, option, part, point, item, tip, document, doc, source, question, phase, line, top")} #?$`;
const unit = phrase`^(?:[ -]?${oneOf(
  "(?:business |working |calendar )?days?, weeks?, months?, years?, hours?, minutes?, seconds?, dollars?, euros?, [mk]?g, [mck]m, ml, [kmgt]b",
)}\b| ?[€£])`;

/** Whether it states a fact, as numbering, a citation's mark and "3 reasons" do not. */
function isStated(text: string, { range: [start, end], keys, amounts }: Figure): boolean {
  const [before, written, after] = [
    text.slice(Math.max(0, start - 20), start),
    text.slice(start, end),
    text.slice(end, end + 20),
  ];
  // "utf8" and "COVID-19" are names.
  if (amounts.length === 0) return /[/:.]/.test(keys[0] ?? "") || written.replace(/\D/g, "").length >= 3;
  if (!/^\d{1,3}(?:\.\d{1,2})?$/.test(written)) return true;
  const isNumbering = opensLine.test(before) && (/^[.)][*_]* +\S/.test(after) || /#+ $/.test(before));
  const isCitation =
    /\[\^?(?:\d+, ?)*$/.test(before) && /^(?:, ?\d+)*\]/.test(after) && !/":\s*\[[^[]*$/.test(before);
  if (isNumbering || isCitation || label.test(before)) return false;
  return written.length > 1 || /[$€£¥] ?$|": ?$/.test(before) || unit.test(after);
}
