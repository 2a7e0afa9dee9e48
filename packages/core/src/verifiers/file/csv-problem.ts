import Papa from "papaparse";
import { plural } from "../../text/format";
import type { SyntaxProblem } from "../syntax/syntax-problem";

/** Quotation marks must close, and every row must be as wide as the first. */
export function csvProblem(text: string, delimiters: string[]): SyntaxProblem | null {
  const source = text.replace(/^\uFEFF/, "");
  if (/^\s*(?:```|\|.*\|\s*\n\s*\|[ :]*-)/.test(source.slice(0, 2_000)))
    return { message: "it is Markdown", offset: 0 };
  const header = source.trimStart().split("\n", 1)[0] ?? "";
  let problem: SyntaxProblem | null = null;
  let width: number | undefined;
  let offset = text.length - source.length;
  Papa.parse<string[]>(source, {
    delimiter: delimiters.find((delimiter) => header.includes(delimiter)) ?? delimiters[0],
    step({ data, errors, meta }, parser) {
      const isBlank = data.length === 1 && data[0]?.trim() === "";
      if (!isBlank) width ??= data.length;
      if (errors[0]) problem = { message: errors[0].message, offset };
      else if (!isBlank && data.length !== width) {
        problem = { message: `a row has ${plural(data.length, "field")} and the first has ${width}`, offset };
      }
      if (problem) parser.abort();
      offset = text.length - source.length + meta.cursor;
    },
  });
  return problem;
}
