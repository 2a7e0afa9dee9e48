import { makeRunSpec, settingsSchema } from "@crosscheck/core/run/run-spec";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { type Database, Prisma } from "@crosscheck/db/database";
import { commonFrom } from "@crosscheck/server/ledger/common-tags";
import {
  callRollups,
  eachColumn,
  rollups,
  rowsFor,
  spreadOut,
  sumQuarters,
  tagPairs,
} from "@crosscheck/server/ledger/rollups";
import { pair, replies, taskOf } from "../rig/workload";
import { Writer } from "../verify/writer";
import { fillTraffic } from "./fill-traffic";
import { draw, idAt, models, shape, tagsOf } from "./history-shape";
import { inBulk, type Run } from "./in-bulk";

/**
 * Writes finished, judged runs straight into the tables, evenly over the last days, as the batches of one suite
 * with two producers each. People and projects are spread at random, which is the mix that rollups shorten least.
 * Three runs in ten fail, and two of those three are still open for review. With `liveCalls`, the latest have tags.
 */
export function fillHistory(database: Database, runs: number, liveCalls = 0): Promise<void> {
  return inBulk(database, (run) => writeHistory(run, runs, liveCalls));
}

async function writeHistory(run: Run, runs: number, liveCalls: number): Promise<void> {
  const size = Math.ceil(runs / shape.batches / 2) * 2;
  const cases = size / 2;
  const suiteId = crypto.randomUUID();
  const writer = new Writer(1);
  const tasks = Array.from({ length: cases }, (_, index) => `${taskOf(index)} ${writer.prose(200)}`);
  const spec = makeRunSpec(
    { task: tasks[0] ?? "" },
    { ...pair, settings: settingsSchema.parse({}) },
    builtInVerifiers,
  );

  await run(
    `INSERT INTO project (id, name) SELECT gen_random_uuid(), 'Project ' || n FROM generate_series(2, ${shape.projects}) n`,
  );
  await run(`INSERT INTO "user" (id, name, email, "updatedAt")
    SELECT md5(n::text), 'Member ' || n, 'member' || n || '@example.com', now() FROM generate_series(2, ${shape.people}) n`);
  await run(`INSERT INTO suite (id, name, "nameKey", version) VALUES ($1, 'Seeded', 'seeded', 1)`, suiteId);
  await run(
    `INSERT INTO suite_version ("suiteId", number, settings, "caseCount", size, summary, "createdBy") VALUES ($1, 1, '{}', 0, 0, '', '')`,
    suiteId,
  );
  await run(`CREATE UNLOGGED TABLE made AS
    SELECT n, at, ${idAt("at", "n")} AS id, ${idAt("now() - interval '1 year'", `n / ${size}`)} AS batch, n % ${cases} AS position,
      CASE WHEN ${liveCalls > 0} AND at > now() - interval '${shape.taggedDays} days' THEN ${tagsOf} END AS tags,
      (SELECT array_agg(id) FROM project)[1 + ${draw(1, shape.projects)}] AS project,
      (SELECT array_agg(id) FROM "user")[1 + ${draw(2, shape.people)}] AS person,
      (SELECT column2 FROM ${models} m WHERE column1 = n / ${cases} % 4) AS producer,
      (SELECT column2 FROM ${models} m WHERE column1 = 4 + n / ${size} % 2) AS judge,
      (CASE WHEN ${draw(5, 10)} < 7 THEN 'passed' ELSE 'failed' END)::"Verdict" AS verdict,
      CASE WHEN ${draw(5, 10)} >= 7 THEN (ARRAY['score', 'item-count', 'file', 'claims'])[1 + ${draw(6, 4)}] END AS cause,
      CASE WHEN ${draw(5, 10)} = 9 THEN 'bad'::"Outcome" END AS outcome,
      CASE WHEN ${draw(5, 10)} < 7 THEN 8.5 ELSE 6 END AS score, 'A reason of about the usual length, in one sentence' AS reason
    FROM generate_series(0, ${size * shape.batches - 1}) n,
      LATERAL (SELECT now() - interval '1 hour' - (1 - n::float8 / ${size * shape.batches}) * interval '${shape.days} days') t(at)`);
  await run(
    `INSERT INTO batch (id, name, "projectId", "suiteId", "suiteVersion", producers, judge, repeats, size, placed, "createdById", "createdAt")
     SELECT batch, 'Seeded', min(project::text)::uuid, $1, 1, array_agg(DISTINCT producer), min(judge), 1, count(*), count(*), min(person), min(at)
     FROM made GROUP BY batch`,
    suiteId,
  );
  await run(
    `INSERT INTO run (id, "projectId", "batchId", "caseId", position, repeat, title, task, spec, producer, judge, scale,
       "hasDemands", tags, "createdById", "createdAt", status, verdict, reason, cause, score, outcome)
     SELECT id, project, batch, 'case-' || position, position, 1, left(task, 200), task, $2, producer, judge, 'general@1 by ' || judge,
       true, tags, person, at, 'finished', verdict, reason, cause, score, outcome
     FROM made JOIN unnest($1::text[]) WITH ORDINALITY AS t(task, place) ON place = position + 1 ORDER BY n`,
    tasks,
    JSON.stringify(spec),
  );
  await run(`INSERT INTO attempt ("runId", number, status, verdict, reason, cause, score, draft)
    SELECT id, 1, 'finished', verdict, reason, cause, score, 1 FROM made`);
  await run(
    `INSERT INTO draft ("runId", attempt, number, stage, reply, thinking) SELECT id, 1, 1, 'produce', $1, '' FROM made`,
    Buffer.from(replies.producer.text ?? ""),
  );
  await run(`INSERT INTO event ("runId", attempt, sequence, type, data) SELECT id, 1, e.* FROM made, LATERAL (VALUES
    (0, 'drafted', '{"type":"drafted","draft":{"number":1,"stage":"produce","stop":"finished","usage":{"inputTokens":50,"outputTokens":200}}}'),
    (1, 'ended', json_build_object('type', 'ended', 'ending', json_build_object('verdict', verdict, 'reason', reason, 'cause', cause, 'draft', 1))::text)) e`);
  await run(`INSERT INTO score ("runId", attempt, draft, judge, rubric, "rubricVersion", composite, criteria)
    SELECT id, 1, 1, judge, 'general', 1, score,
      '{"relevance": 9, "completeness": 8, "depth": 7, "grounded": 9, "specificity": 8, "structure": 9}' FROM made`);
  await run(`INSERT INTO claim ("runId", attempt, draft, position, kind, claimed, observed, holds)
    SELECT id, 1, 1, 0, CASE WHEN n % 10 = 0 THEN 'tokens' ELSE 'count' END, 100 + ${draw(8, 500)}, 50 + ${draw(31, 900)}, verdict = 'passed'
    FROM made WHERE n % 2 = 0`);
  await run(`INSERT INTO review_item (id, "runId", attempt, "projectId", verdict, cause, producer, outcome, "createdAt", "decidedAt")
    SELECT id, id, 1, project, verdict, cause, producer, outcome, at, CASE WHEN outcome IS NOT NULL THEN at + interval '1 hour' END
    FROM made WHERE verdict = 'failed'`);
  await run(`INSERT INTO call (id, "runId", attempt, number, "projectId", "personId", "batchId", purpose, tags, role, stage, draft, model, local, source,
      status, price, pricing, "inputTokens", "outputTokens", "costUsd", "durationMs", "startedAt", discarded, passed)
    SELECT ${idAt("at", `n * ${shape.callsPerRun} + number`)}, id, 1, number, project, person, batch, 'work', tags, s.role, s.stage, (number + 1) / 2, m.name, m.name LIKE 'ollama/%', 'provider',
      'completed', '{"inputPerMillion":"' || m.input || '","outputPerMillion":"' || m.output || '"}',
      CASE WHEN m.input IS NULL THEN 'unpriced' WHEN m.input = 0 THEN 'free' ELSE 'paid' END, t.input, t.output,
      CASE WHEN m.input = 0 THEN 0 ELSE (t.input * m.input + t.output * m.output) * 0.000001 END, t.output * 12,
      at + number * interval '5 seconds', number > 2, verdict = 'passed' AND number = ${shape.callsPerRun}
    FROM made CROSS JOIN (
        SELECT number, (ARRAY['judge', 'producer'])[1 + number % 2] AS role,
          CASE WHEN number = 1 THEN 'produce' WHEN number % 2 = 1 THEN 'revise' ELSE 'judge' END AS stage
        FROM generate_series(1, ${shape.callsPerRun}) number) s
      JOIN ${models} m(place, name, input, output) ON m.name = CASE WHEN s.role = 'judge' THEN judge ELSE producer END,
      LATERAL (SELECT CASE WHEN ${draw("10 + number", 100)} > 0 THEN 200 + ${draw("20 + number", 3000)} END, 50 + ${draw("30 + number", 900)}) t(input, output)
`);
  await run("DROP TABLE made");
  if (liveCalls > 0) await fillTraffic(run, liveCalls);
  // As a worker would have found them.
  await run(
    `INSERT INTO common_tag SELECT unnest(${tagPairs}) FROM (SELECT tags, count(*) AS calls FROM call WHERE tags IS NOT NULL GROUP BY 1) c
     GROUP BY 1 HAVING sum(calls) >= ${commonFrom}`,
  );
  await fillRollups(run);
}

/** What `repairRollups` would write, sooner, since there is nothing to compare with. */
async function fillRollups(run: Run): Promise<void> {
  await run(`CREATE UNLOGGED TABLE quarters AS ${sumQuarters(callRollups, Prisma.sql`call`, "1").text}`);
  await run("ANALYZE quarters");
  for (const rollup of rollups) {
    const rows = callRollups.includes(rollup) ? spreadOut(rollup, Prisma.sql`quarters`) : rowsFor(rollup);
    await run(
      `INSERT INTO ${rollup.table} (${eachColumn({ ...rollup.keys, ...rollup.sums }).text}) ${rows.text}
      ORDER BY ${eachColumn(rollup.keys).text}`,
    );
  }
  await run("DROP TABLE quarters");
}
