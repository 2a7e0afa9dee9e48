import { extensionOf, fileName } from "../../text/find-paths";
import { syntaxLanguageOf } from "../syntax/find-syntax-error";
import { codeDoesSomething } from "./code-does-something";
import { lineSettings } from "./line-settings";

/** Whether a short text, which is known to parse, holds working code, settings or rows. */
export type SubstanceTest = (text: string) => boolean | Promise<boolean>;

const unfinished = /\b(?:TODO|FIXME|TBD)\b|(?:#|\/[/*])\s*todo\b|[Nn]ot ?(?:yet )?[Ii]mplemented/;

const json: SubstanceTest = async (text) => {
  const { evaluate, parse } = await import("@humanwhocodes/momoa");
  return holdsValues(evaluate(parse(text, { mode: "jsonc", allowTrailingCommas: true })));
};
const jsonLines: SubstanceTest = (text) => json(`[${text.trim().split(/\s*[\r\n]\s*/)}]`);
const toml: SubstanceTest = async (text) =>
  holdsValues((await import("smol-toml")).parse(text, { integersAsBigInt: "asNeeded" }));
const yaml: SubstanceTest = async (text) => {
  // Bundled, this CommonJS package has only a default export.
  const { isCollection, parseAllDocuments, visit } = (await import("yaml")).default;
  // The tree is walked, since an alias can make the value endless.
  return parseAllDocuments(text).some(({ contents }) => {
    let found = false;
    if (!isCollection(contents)) return false;
    visit(contents, {
      Scalar(place, { value }) {
        found ||= place !== "key" && isValue(value);
      },
    });
    return found;
  });
};
const script: SubstanceTest = (text) => codeDoesSomething(text, "script");

const byFormat = new Map<string, SubstanceTest>([
  ["json", json],
  ["jsonc", json],
  ["geojson", json],
  ["jsonl", jsonLines],
  ["ndjson", jsonLines],
  ["yaml", yaml],
  ["toml", toml],
  ["javascript", script],
  ["typescript", script],
  ["python", (text) => codeDoesSomething(text, "python")],
]);

/** A header alone is a stub, and a first row with a number in it is no header. "TODO" may be a cell's value. */
export const holdsRows: SubstanceTest = (text) =>
  /\S\s*[\r\n](?!\W*(?:TODO|TBD)\b).*[\p{L}\p{N}]/u.test(text) || /[,;\t]-?\d[\d.]*(?:[,;\s]|$)/.test(text);

/** Null for a file that is not code, settings or a table, or whose language has no parser here. */
export function substanceTestOf(path: string): SubstanceTest | null {
  const extension = extensionOf(path);
  if (extension === "csv" || extension === "tsv") return holdsRows;
  const test = byFormat.get(syntaxLanguageOf(extension) ?? extension) ?? lineSettings(fileName(path));
  return test && ((text) => !unfinished.test(text) && test(text.replace(/^\uFEFF/, "")));
}

function holdsValues(data: unknown): boolean {
  if (typeof data !== "object" || data === null) return false;
  return Object.values(data).some((inner) => isValue(inner) || holdsValues(inner));
}

function isValue(value: unknown): boolean {
  if (typeof value === "string") return !/^[\s.…]*$/.test(value);
  return typeof value !== "object" || value instanceof Date;
}
