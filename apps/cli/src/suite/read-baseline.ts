import { existsSync } from "node:fs";
import { haveMostTasksInCommon } from "@crosscheck/core/batches/compare-batches";
import type { ResultRow } from "@crosscheck/core/batches/result-row";
import { nameOfFile } from "@crosscheck/core/input/read-suite";
import { InputError } from "@crosscheck/core/input-error";
import { decodeText } from "@crosscheck/core/parse/decode-text";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { parseJson } from "@crosscheck/core/parse/parse-json";
import { verdictSchema } from "@crosscheck/core/run/run";
import type { IdentifiedSuite } from "@crosscheck/core/suites/suite";
import { hasTemplate } from "@crosscheck/core/suites/wording";
import { taskHash } from "@crosscheck/server/batches/task-hash";
import { parseResponse as send } from "hono/client";
import { z } from "zod";
import { readBytes } from "../input/read-text";
import { teamServer } from "../record/team-server";
import type { Job } from "./plan-jobs";

const rowsSchema = z.array(
  z.object({
    caseId: z.string(),
    taskHash: z.string().optional(),
    producer: z.string().nullable(),
    variant: z.string().nullable().default(null),
    verdict: verdictSchema.nullable(),
    cause: z.string().nullable().default(null),
    firstPassed: z.boolean().nullish(),
    score: z.number().nullable(),
    scale: z.string().nullable(),
  }),
);

const batchId = /(?:^|\/batches\/)([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:$|\?)/;

/** The results in an earlier JSON report, or in a batch on the team's server, named by its id or its page. */
export async function readBaseline(
  source: string,
  { name: suiteName, ...settings }: IdentifiedSuite,
  file: string,
  jobs: Job[],
): Promise<ResultRow[]> {
  const id = batchId.exec(source)?.[1];
  const { suite, results } = await (id && !existsSync(source) ? fromServer(id) : fromFile(source));
  // Any file may be called cases.csv. A new template changes every task, so there the name has to do.
  if (suiteName === nameOfFile(file) && !hasTemplate(settings)) {
    const asked = jobs.map(({ caseId, spec }) => ({ caseId, taskHash: taskHash(spec) }));
    if (!haveMostTasksInCommon(results, asked)) return results;
  }
  // Within one suite an id names a case through every edit. Elsewhere its task must be the same too.
  if (suite === undefined || suite?.toLowerCase() === suiteName.toLowerCase())
    return results.map(({ taskHash: _, ...row }) => row);
  if (results.every(({ taskHash }) => taskHash)) return results;
  throw new InputError(
    `The baseline ${source} is not of the suite "${suiteName}", and is too old to say whether its tasks are the same. Make it again${suite ? `, or give this suite the name "${suite}"` : ""}.`,
  );
}

interface Baseline {
  /** Null for a batch of no saved suite. */
  suite?: string | null;
  results: ResultRow[];
}

async function fromFile(source: string): Promise<Baseline> {
  const report = parseJson(decodeText(await readBytes(source), source), `The baseline ${source}`);
  const place = `The baseline ${source} is not a report from --json-report`;
  return parseInput(z.object({ suite: z.string().optional(), results: rowsSchema }), report, place);
}

async function fromServer(id: string): Promise<Baseline> {
  const server = teamServer(process.env);
  if (!server) throw new InputError("A batch as the baseline needs CROSSCHECK_URL and CROSSCHECK_API_KEY.");
  const [batch, param] = [server.api.v1.batches[":id"], { id }];
  const rows: ResultRow[] = [];
  let cursor: string | undefined;
  do {
    const page = await send(batch.results.$get({ param, query: { reveal: "true", cursor } }));
    rows.push(...rowsSchema.parse(page.items));
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  const { suite } = await send(batch.$get({ param }));
  const saved = suite && (await send(server.api.internal.suite.$get({ query: { name: suite.id } })));
  return { suite: saved?.name ?? null, results: rows };
}
