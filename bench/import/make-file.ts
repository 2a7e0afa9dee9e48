import type { Format } from "@crosscheck/core/input/source";
import { suiteYaml } from "@crosscheck/core/suites/suite-yaml";
import { makeWorkbook } from "@crosscheck/core/testing/make-workbook";

export const formats: Format[] = ["CSV", "TSV", "XLSX", "JSON", "JSON Lines", "YAML"];

/** Rows of about 200 characters with quotes, accents and a cell of several lines. Their ids are left to be made. */
export function makeFile(format: Format, count: number): string | Uint8Array {
  const records = Array.from({ length: count }, (_, index) => ({
    task: `List ${3 + (index % 5)} uses of "item ${index}" for a café, in under ${50 + (index % 90)} words.`,
    output: `- Sell item ${index}, by weight\n- Serve it with the soup of the day\n- Give it away at closing time`,
    topic: `Shelf ${index % 1000}`,
  }));
  const rows = [["Prompt", "Response", "Topic"], ...records.map((record) => Object.values(record))];
  const delimited = (delimiter: string): string =>
    rows.map((row) => `${row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter)}\r\n`).join("");
  switch (format) {
    case "CSV":
      return delimited(",");
    case "TSV":
      return delimited("\t");
    case "XLSX":
      return makeWorkbook({ Cases: rows });
    case "JSON":
      return JSON.stringify(records, null, 2);
    case "JSON Lines":
      return records.map((record) => `${JSON.stringify(record)}\n`).join("");
    case "YAML": {
      const cases = records.map(({ topic, ...fields }) => ({ ...fields, variables: { topic } }));
      return [...suiteYaml({ name: "Bench", cases })].join("");
    }
  }
}
