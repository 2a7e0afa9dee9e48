import { InputError } from "../input-error";
import { limits, megabyte } from "../limits";
import { decodeText } from "../parse/decode-text";
import { parseJson } from "../parse/parse-json";
import { documentSource } from "./document-source";
import { isPromptfoo } from "./promptfoo/is-promptfoo";
import { readAllRows, refuseManyCases } from "./read-rows";
import type { Format, Placed, PromptfooSource, ReadOptions, Source } from "./source";
import { withoutNan } from "./without-nan";

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** One JSON value, JSON Lines, or indented objects one after another. */
function readJsonValues(written: string, name: string): Placed[] {
  const text = withoutNan(written);
  // Files that were joined end to end can have a byte-order mark on any line.
  const lines = text
    .split(text.includes("\r") ? /\r\n?|\n/ : "\n")
    .map((line) => line.replace(/^\uFEFF/, ""));
  const filled = lines.flatMap((line, index) => (line.trim() === "" ? [] : [index]));
  const [first = 0] = filled;
  const opensWhole = filled.length > 1 && isJson(lines[first] ?? "");
  const unindented = filled.filter((index) => lines[index]?.startsWith("{"));
  const several = !opensWhole && unindented.length > 1 && unindented[0] === first && !isJson(text);
  if (!opensWhole && !several) return [{ place: name, value: parseJson(text, name) }];
  const starts = opensWhole ? filled : unindented;
  refuseManyCases(starts.length, name);
  return readAllRows(starts, (start, index) => {
    const place = `${name}, line ${start + 1}`;
    return { place, value: parseJson(lines.slice(start, starts[index + 1]).join("\n"), place) };
  });
}

/** A title such as "[Draft] March" opens with a bracket too. JSON under a comment is refused as JSON. */
const json = /^\s*(?:(?:\/\/|#).*[\r\n]+){0,5}(?:\{|\[\s*(?:[[{"\]]|-?\d+\s*[,\]]|null\b|$))/;

const yamlLine = {
  marker: /^(?:---(?:\s|$)|%YAML)/,
  item: /^\s*-(?:\s|$)/,
  key: /^\s*["']?[\p{L}_$][\p{L}\p{N}_ -]{0,60}["']?\s?:(?:\s|$)/u,
  continued: /^(?:\s|[\]}]|\.\.\.$)/,
};

function textFormat(text: string): "json" | "yaml" | "delimited" {
  if (json.test(text)) return "json";
  const lines = text
    .slice(0, 100_000)
    .split(/[\r\n]+/)
    .filter((line) => !/^\s*(?:#|$)/.test(line))
    .slice(0, 20);
  const [first = ""] = lines;
  if (yamlLine.marker.test(first) || yamlLine.item.test(first)) return "yaml";
  if (!yamlLine.key.test(first)) return "delimited";
  // A title such as "Exported: March" looks like a key, but the rows below it do not.
  const patterns = Object.values(yamlLine);
  const allYaml = lines.every((line) => patterns.some((pattern) => pattern.test(line)));
  return allYaml || /^(?:cases|providers):/m.test(text) ? "yaml" : "delimited";
}

export function refuseLargeFile(size: number, name: string): void {
  if (size > limits.importMegabytes * megabyte)
    throw new InputError(`${name} is larger than the limit of ${limits.importMegabytes} MB. Split it.`);
}

/** As `readAnySource`, where a promptfoo configuration cannot be used. */
export async function readSource(
  bytes: Uint8Array,
  name: string,
  options: ReadOptions = {},
): Promise<Source> {
  const source = await readAnySource(bytes, name, options);
  if (source.kind !== "promptfoo") return source;
  throw new InputError(`${name} is a promptfoo configuration. Run it with "crosscheck suite run".`);
}

/** Parses a file of any import format, told by its content. A format's library loads when it is needed. */
export async function readAnySource(
  bytes: Uint8Array,
  name: string,
  options: ReadOptions = {},
): Promise<Source | PromptfooSource> {
  refuseLargeFile(bytes.length, name);
  const startsWith = (...magic: number[]): boolean => magic.every((byte, index) => bytes[index] === byte);
  if (startsWith(0x50, 0x4b, 0x03, 0x04)) {
    const { readWorkbook } = await import("./read-workbook");
    return { kind: "grids", place: name, format: "XLSX", grids: await readWorkbook(bytes, name) };
  }
  if (startsWith(0xd0, 0xcf, 0x11, 0xe0))
    throw new InputError(`${name} is an old .xls workbook or has a password. Save it as a plain .xlsx file.`);

  const text = withoutFence(decodeText(bytes, name, options).replace(/^\uFEFF+/, ""));
  if (text.trim() === "") throw new InputError(`${name} is empty.`);
  const format = textFormat(text);
  const lines = text.replace(/\r\r?\n|\r/g, "\n");
  const sourceOf = (values: Placed[], format: Format): Source | PromptfooSource =>
    values.length === 1 && isPromptfoo(values[0]?.value)
      ? { kind: "promptfoo", place: name, format, text: lines }
      : documentSource(values, name, format);
  if (format === "json") {
    const values = readJsonValues(text, name);
    return sourceOf(values, values.length > 1 ? "JSON Lines" : "JSON");
  }
  if (format === "yaml") {
    const { readYamlValues } = await import("./read-yaml-values");
    return sourceOf(readYamlValues(lines, name), "YAML");
  }
  const { readDelimited } = await import("./read-delimited");
  const { rows, delimiter } = readDelimited(lines, name, options.delimiter);
  const grids = [{ place: name, sheet: null, rows }];
  return { kind: "grids", place: name, format: delimiter === "\t" ? "TSV" : "CSV", grids, delimiter };
}

/** Cases that a model wrote are often saved with their code fence. Its line stays, so that numbers hold. */
function withoutFence(text: string): string {
  const opening = /^\s*```\w*[ \t]*(?=[\r\n])/.exec(text)?.[0];
  const body = text.trimEnd();
  return opening && body.endsWith("\n```") ? body.slice(opening.length, -3) : text;
}
