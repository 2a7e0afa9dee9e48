import { packSpec } from "@crosscheck/core/run/pack-spec";
import { storedSpec } from "@crosscheck/core/run/upgrade-spec";
import type { Transaction } from "@crosscheck/db/database";

/** What pruning takes from some runs. */
export interface Bulk {
  /** Those that have any. One that never came to a draft loses nothing, and can still be resumed. */
  runIds: string[];
  bytes: number;
  /** These two are rows as they will be. */
  specs: { id: string; spec: string }[];
  events: { runId: string; attempt: number; sequence: number; data: string }[];
}

export async function findBulk(tx: Transaction, ids: string[]): Promise<Bulk> {
  const drafted = await tx.$queryRaw<{ id: string; bytes: number }[]>`
    SELECT "runId"::text AS id, sum(bytes)::float8 AS bytes FROM (
      SELECT "runId", octet_length(reply) + octet_length(thinking) + coalesce(octet_length(nullif(transcript, '[]')), 0)
        + coalesce(octet_length(search), 0) AS bytes
      FROM draft WHERE "runId" = ANY(${ids}::uuid[])
      UNION ALL SELECT "runId", size FROM file WHERE "runId" = ANY(${ids}::uuid[])
    ) parts GROUP BY "runId"`;
  let bytes = drafted.reduce((sum, run) => sum + run.bytes, 0);
  const shrunk = (json: string, rest: string): string => {
    bytes += Buffer.byteLength(json) - Buffer.byteLength(rest);
    return rest;
  };
  // PostgreSQL cannot parse JSON that holds a NUL, so it only narrows down what is parsed here.
  const maybeGiven = await tx.$queryRaw<Bulk["specs"]>`
    SELECT id::text, spec FROM run WHERE id = ANY(${ids}::uuid[]) AND strpos(spec, '"given":{') > 0`;
  const specs = maybeGiven.flatMap(({ id, spec: json }) => {
    const spec = storedSpec(json);
    if (!spec.given) return [];
    const given = {
      ...spec.given,
      output: "",
      transcript: undefined,
      context: undefined,
      files: spec.given.files && {},
    };
    return { id, spec: shrunk(json, packSpec({ ...spec, given })) };
  });
  const bulky = await tx.$queryRaw<Bulk["events"]>`
    SELECT "runId"::text, attempt, sequence, data FROM event WHERE "runId" = ANY(${ids}::uuid[])
      AND (type = 'judge-unreadable' OR (type IN ('drafted', 'sent-back') AND strpos(data, '"context":[') > 0))`;
  const withoutText = (key: string, value: unknown): unknown =>
    key === "reply" ? "" : key === "context" ? undefined : value;
  const events = bulky.map((row) => ({
    ...row,
    data: shrunk(row.data, JSON.stringify(JSON.parse(row.data, withoutText))),
  }));
  return { runIds: [...new Set([...drafted, ...specs].map(({ id }) => id))], bytes, specs, events };
}

/** The caller has held the runs' locks since before it found their bulk. */
export async function removeBulk(tx: Transaction, { runIds, specs, events }: Bulk): Promise<void> {
  await tx.$executeRaw`
    WITH drafts AS (
      UPDATE draft SET reply = NULL, thinking = NULL, transcript = NULL, search = NULL WHERE "runId" = ANY(${runIds}::uuid[])
    ), files AS (
      UPDATE file SET content = NULL WHERE "runId" = ANY(${runIds}::uuid[])
    ), events AS (
      UPDATE event e SET data = n.data FROM json_populate_recordset(NULL::event, ${JSON.stringify(events)}::json) n
      WHERE e."runId" = ANY(${runIds}::uuid[]) AND (e."runId", e.attempt, e.sequence) = (n."runId", n.attempt, n.sequence)
    )
    UPDATE run r SET "prunedAt" = now(), spec = coalesce(n.spec, r.spec)
    FROM unnest(${runIds}::uuid[]) pruned(id) LEFT JOIN json_populate_recordset(NULL::run, ${JSON.stringify(specs)}::json) n USING (id)
    WHERE r.id = pruned.id`;
}
