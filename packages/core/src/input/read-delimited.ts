import Papa from "papaparse";
import { InputError } from "../input-error";
import { filledCells, findHeader, knownNames, sampledRows } from "./find-header";
import { refuseManyCases, refuseManyColumns } from "./read-rows";

const delimiters = [",", ";", "\t", "|"];

/** Stands for none, in a file of one column whose cells may hold any of the others. */
const noDelimiter = "\u001F";

const maxRows = 2_000_000;

/** The cells of CSV or TSV whose lines end in LF. Rows are numbered as a spreadsheet shows them. */
export function readDelimited(
  whole: string,
  name: string,
  chosen?: string,
): { rows: string[][]; delimiter: string } {
  const hint = /^"?sep=([^\n"])"?[,;\t ]*\n/i.exec(whole);
  const text = hint ? whole.slice(hint[0].length) : whole;
  const delimiter = (chosen ?? hint?.[1] ?? guessDelimiter(text)) || noDelimiter;
  const shown = delimiter === noDelimiter ? "" : delimiter;
  try {
    return {
      rows: parseRows(withoutSpaceBeforeQuotes(text, delimiter), delimiter, '"', name),
      delimiter: shown,
    };
  } catch (error) {
    // Many tools write TSV with no quoting, where a cell may begin with a quotation.
    const rows = delimiter === "\t" ? parseRows(text, delimiter, noDelimiter, name) : [];
    if (new Set(rows.flatMap((row) => (filledCells(row) > 0 ? row.length : []))).size !== 1) throw error;
    return { rows, delimiter: shown };
  }
}

/** Papa takes the quotes of `a, "b, c"` for text. Every quoted cell is matched whole, so none is changed inside. */
function withoutSpaceBeforeQuotes(text: string, delimiter: string): string {
  if (!text.includes(`${delimiter} `)) return text;
  const edge = `[\\n\\u${delimiter.charCodeAt(0).toString(16).padStart(4, "0")}]`;
  return text.replace(new RegExp(`(?<=^|${edge}) {0,40}("[^"]*(?:""[^"]*)*")(?= *(?:${edge}|$))`, "g"), "$1");
}

function parseRows(text: string, delimiter: string, quoteChar: string, name: string): string[][] {
  const rows: string[][] = [];
  const empty: string[] = [];
  let filled = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    quoteChar,
    newline: "\n",
    fastMode: false,
    step({ data, errors: [error] }) {
      if (error) {
        const cause =
          error.code === "MissingQuotes"
            ? "opens a quote that never closes"
            : "has text after its closing quote";
        throw new InputError(
          `${name}, row ${rows.length + 1}: A cell ${cause}. Put the whole cell in quotes, and write each " inside it as "".`,
        );
      }
      const length = data.findLastIndex((cell) => cell !== "") + 1;
      refuseManyColumns(length, `${name}, row ${rows.length + 1}`);
      if (length > 0) refuseManyCases(++filled - sampledRows, name);
      if (rows.push(length > 0 ? data : empty) > maxRows)
        throw new InputError(`${name} has more than 2,000,000 rows, counting empty ones. Remove those.`);
    },
  });
  return rows;
}

/** Papa's own guess goes by the first rows alone, which a title or commas in prose mislead. */
function guessDelimiter(text: string): string {
  const sample = text.slice(0, 1_000_000);
  const scored = [...delimiters, noDelimiter].map((delimiter) => {
    const { data, errors } = Papa.parse<string[]>(sample, {
      delimiter,
      newline: "\n",
      preview: sampledRows * 2,
    });
    const rows = data.slice(Math.max(findHeader(data), 0)).filter((row) => filledCells(row) > 0);
    const [header = []] = rows;
    if (header.length < 2 && delimiter !== noDelimiter) return { delimiter, score: -Infinity };
    const even = rows.filter((row) => row.length === header.length).length / rows.length;
    const shape = delimiter === noDelimiter ? 0.5 : even + Math.min(header.length, 50) / 1000;
    const misquoted = errors.some(({ code }) => code === "InvalidQuotes") ? 0.25 : 0;
    // A name is known with any punctuation around it, but ",Prompt" is two columns.
    const names = header.filter((cell) => !delimiters.some((other) => cell.includes(other)));
    return { delimiter, score: knownNames(names) + shape - misquoted };
  });
  return scored.reduce((best, next) => (next.score > best.score ? next : best)).delimiter;
}
