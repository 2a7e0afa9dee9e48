import { existsSync } from "node:fs";
import type { ResultRow } from "@crosscheck/core/batches/result-row";
import { parseInput } from "@crosscheck/core/cases/parse-input";
import { parseJson } from "@crosscheck/core/cases/parse-json";
import { InputError } from "@crosscheck/core/input-error";
import { verdictSchema } from "@crosscheck/core/runs/run";
import { z } from "zod";
import { readText } from "../input/read-text";
import { teamServer } from "../record/team-server";

const rowsSchema = z.array(
  z.object({
    caseId: z.string(),
    producer: z.string().nullable(),
    verdict: verdictSchema.nullable(),
    cause: z.string().nullable().default(null),
    firstPassed: z.boolean().nullish(),
    score: z.number().nullable(),
    scale: z.string().nullable(),
  }),
);

const batchId = /(?:^|\/batches\/)([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:$|\?)/;

/** The results in an earlier JSON report, or in a batch on the team's server, named by its id or its page. */
export async function readBaseline(source: string): Promise<ResultRow[]> {
  const id = batchId.exec(source)?.[1];
  if (id && !existsSync(source)) return fromServer(id);
  const report = parseJson(await readText(source), `The baseline ${source}`);
  const place = `The baseline ${source} is not a report from --json-report`;
  return parseInput(z.object({ results: rowsSchema }), report, place).results;
}

async function fromServer(id: string): Promise<ResultRow[]> {
  const server = teamServer(process.env);
  if (!server) throw new InputError("A batch as the baseline needs CROSSCHECK_URL and CROSSCHECK_API_KEY.");
  const pageSchema = z.object({ items: rowsSchema, nextCursor: z.string().nullable() });
  const rows: ResultRow[] = [];
  for (let query: string | null = ""; query !== null; ) {
    const page: z.infer<typeof pageSchema> = pageSchema.parse(
      await server.ask(`/api/v1/batches/${id}/results${query}`),
    );
    rows.push(...page.items);
    query = page.nextCursor && `?cursor=${encodeURIComponent(page.nextCursor)}`;
  }
  return rows;
}
