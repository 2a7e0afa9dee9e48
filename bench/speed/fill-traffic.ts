import { draw, idAt, models, shape, tagsOf } from "./history-shape";
import type { Run } from "./in-bulk";

/**
 * Writes live calls, each with its run, evenly over the last days. They borrow a stored run's text.
 * Models and projects are spread at random, which is the mix that rollups shorten least.
 */
export async function fillTraffic(run: Run, calls: number): Promise<void> {
  await run(`CREATE UNLOGGED TABLE made AS
    SELECT n, at, ${idAt("at", `n + ${2 ** 40}`)} AS id, ${tagsOf} AS tags, m.*,
      (SELECT array_agg(id) FROM project)[1 + ${draw(1, shape.projects)}] AS project,
      (ARRAY['failed', 'inconclusive', 'inconclusive', 'passed'])[1 + least(3, ${draw(5, 10)})]::"Verdict" AS verdict,
      (ARRAY[(ARRAY['item-count', 'length', 'claims'])[1 + ${draw(6, 3)}], 'unchecked', 'unchecked'])[1 + ${draw(5, 10)}] AS cause
    FROM generate_series(0, ${calls - 1}) n
      JOIN ${models} m(place, name, input, output) ON place = ${draw(7, 6)},
      LATERAL (SELECT date_trunc('milliseconds', now() - (1 - n::float8 / ${calls}) * interval '${shape.taggedDays} days')) t(at)`);
  await run(`INSERT INTO run (id, "projectId", purpose, title, task, spec, producer, "hasDemands", tags, "createdById",
      "createdAt", status, verdict, reason, cause)
    SELECT m.id, project, 'live', left(title, 60), left(title, 60), spec, name, true, m.tags, "createdById", at, 'finished', m.verdict, reason, m.cause
    FROM made m, (SELECT * FROM run LIMIT 1) r ORDER BY n`);
  await run(
    `INSERT INTO attempt ("runId", number, status, verdict, cause) SELECT id, 1, 'finished', verdict, cause FROM made`,
  );
  await run(`INSERT INTO call (id, "runId", attempt, number, draft, "projectId", "personId", purpose, tags, role, stage, model,
      local, source, status, pricing, "inputTokens", "outputTokens", "costUsd", "durationMs", "startedAt")
    SELECT id, id, 1, 1, 1, project, (SELECT min(id) FROM "user"), 'live', tags, 'producer', 'produce', name,
      name LIKE 'ollama/%', 'provider', 'completed', CASE WHEN input IS NULL THEN 'unpriced' WHEN input = 0 THEN 'free' ELSE 'paid' END,
      500, tokens, (500 * input + tokens * output) * 0.000001, tokens * 12, at
    FROM made, LATERAL (SELECT 50 + ${draw(30, 900)}) t(tokens) ORDER BY n`);
  await run("DROP TABLE made");
}
