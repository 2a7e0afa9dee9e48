import { formatTags } from "@crosscheck/core/case/tags";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import contentDisposition from "content-disposition";
import Papa from "papaparse";
import { z } from "zod";
import { priceColumns } from "../models/price-columns";
import type { Services } from "../platform/services";
import { callFilterSchema, selectionOf } from "./calls-query";
import { type LedgerCall, pageOfCalls } from "./list-calls";
import { sumByTag } from "./sum-by-tag";
import { tagQuerySchema } from "./tag-filter";
import { pricedTotalsSchema } from "./usage";

export const exportQuerySchema = callFilterSchema.extend({
  format: z.enum(["csv", "json"]).default("csv").describe("The file's format."),
  groupBy: tagQuerySchema.shape.groupBy.describe(
    "A tag's name. Gives a row for each of its values, with the sums of its calls.",
  ),
});

/** Each page is a query of its own, so a slow reader holds neither memory nor the database. */
const pageSize = 1000;

const columns = [
  "startedAt",
  "runId",
  "attempt",
  "number",
  "batchId",
  "project",
  "person",
  "purpose",
  "role",
  "stage",
  "draft",
  "discarded",
  "model",
  "source",
  "status",
  "inputTokens",
  "cachedTokens",
  "cacheWriteTokens",
  "outputTokens",
  "reasoningTokens",
  "durationMs",
  "pricing",
  "costUsd",
  "price",
  "rawUsage",
  "error",
  "id",
  "externalId",
  "tags",
];

/** What a spreadsheet would run, also behind white space or in its full-width form. */
const formula = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

function csvLines(calls: LedgerCall[]): string {
  const rows = calls.map((call) => ({
    ...call,
    ...priceColumns(call.price),
    project: call.project.name,
    person: call.person.name,
    rawUsage: call.rawUsage && JSON.stringify(call.rawUsage),
    tags: formatTags(call.tags),
  }));
  return csvOf(rows, columns);
}

/** The byte-order mark is what tells Excel that the file is UTF-8. */
const csvHeader = (names: string[]): string => `\uFEFF${names.join(",")}\r\n`;

function csvOf(rows: object[], columns: string[]): string {
  if (rows.length === 0) return "";
  // Quotes keep a semicolon or a tab from starting a cell where that is the separator.
  const quotes = (cell: unknown): boolean => typeof cell === "string" && /[;\t]/.test(cell);
  return `${Papa.unparse(rows, { columns, header: false, escapeFormulae: formula, quotes })}\r\n`;
}

const formats = {
  csv: { type: "text/csv", start: csvHeader(columns), between: "", end: "", write: csvLines },
  json: {
    type: "application/json",
    start: "[\n",
    between: ",\n",
    end: "\n]\n",
    write: (calls: LedgerCall[]) => calls.map((call) => JSON.stringify(call)).join(",\n"),
  },
};

/** Every matching call, newest first, as a file that is written while it is read. */
export async function exportCalls(
  { database: { prisma }, onError }: Services,
  input: unknown,
): Promise<Response> {
  const query = parseInput(exportQuerySchema, input);
  const selection = await selectionOf(prisma, query);
  const { type, start, between, end, write } = formats[query.format];
  const headers = {
    "content-type": `${type}; charset=utf-8`,
    "content-disposition": contentDisposition(`crosscheck-calls.${query.format}`),
  };
  if (query.groupBy) {
    const { name, groups } = await sumByTag(prisma, selection.range, selection.filter, query.groupBy, null);
    const rows = groups.map(({ value, usage }) => ({ tag: name, value, ...usage }));
    const names = ["tag", "value", ...Object.keys(pricedTotalsSchema.shape)];
    const whole = query.format === "csv" ? csvHeader(names) + csvOf(rows, names) : JSON.stringify(rows);
    return new Response(whole, { headers });
  }
  let cursor: string | null = null;
  const text = new ReadableStream<string>({
    start: (controller) => controller.enqueue(start),
    async pull(controller) {
      // The status has been sent by now, so a failure can only break the download off.
      const page = await pageOfCalls(prisma, selection, pageSize, cursor).catch((error) => {
        onError(error);
        throw error;
      });
      if (page.items.length > 0) controller.enqueue((cursor ? between : "") + write(page.items));
      cursor = page.nextCursor;
      if (cursor) return;
      controller.enqueue(end);
      controller.close();
    },
  });
  return new Response(text.pipeThrough(new TextEncoderStream()), { headers });
}
