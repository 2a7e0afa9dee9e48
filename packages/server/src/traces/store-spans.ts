import { inPreparedTransaction, type Statements, together } from "@crosscheck/db/statements";
import { replaceCalls } from "../ledger/change-calls";
import type { Services } from "../platform/services";
import { type Booked, findRepeats, type Node, slackMilliseconds } from "./count-once";

/** What a request adds. */
export interface Arrival {
  nodes: Node[];
  /** The ledger's row for each model's span, by its id. */
  rows: Map<string, object>;
  /** The spans' content, a few to a parcel. */
  parcels: { id: string; callIds: string[]; sealed: string; waitSeconds: number }[];
}

/** `counted` is set on the entry that booked a span, and cleared by a later one that withdrew it. */
type Entry = Node & { counted: boolean };

export const externalIdOf = ({ key, call }: Node): string => `span:${key}:${call?.scope ?? ""}`;

/** Books the calls that spans tell of, each once, in one transaction with the content that is to be verified. */
export async function storeSpans({ database, notices }: Services, arrivals: Arrival[]): Promise<void> {
  const arrived = arrivals.flatMap(({ nodes }) => nodes);
  const parcels = await inPreparedTransaction(database, async (tx) => {
    const [, earlier] = await together(tx, [
      // Servers take turns, since a span's fate depends on the others of its trace.
      () => tx.$queryRaw`SELECT FROM pg_advisory_xact_lock(hashtext('store spans'))`,
      () => loadEntries(tx, arrived),
    ]);
    const nodes = new Map<string, Node>(earlier);
    const counted = new Set([...earlier.values()].flatMap((entry) => (entry.counted ? entry.key : [])));
    const fresh = arrived.filter((node) => !nodes.has(node.key) && nodes.set(node.key, node));
    if (fresh.length === 0) return [];
    const booked = await loadBooked(tx, [...nodes.keys()], fresh);
    const unclaimed = booked.filter(({ isGateway, claimedBy }) => isGateway && claimedBy === null);
    const repeats = findRepeats(nodes, counted, new Set(fresh.map(({ key }) => key)), booked);

    const added = fresh.map((node) => ({
      ...node,
      counted: node.call !== undefined && !repeats.has(node.key),
    }));
    const withdrawn = [...earlier.values()].filter((entry) => entry.counted && repeats.has(entry.key));
    const ids = new Set(added.flatMap(({ call, counted }) => (counted && call?.id) || []));
    const wanted = arrivals.flatMap(({ parcels }) =>
      parcels.filter(({ callIds }) => callIds.some((id) => ids.has(id))),
    );
    await together(tx, [
      () => addEntries(tx, [...added, ...withdrawn.map((entry) => ({ ...entry, counted: false }))]),
      () => addParcels(tx, wanted),
      () =>
        claimCalls(
          tx,
          unclaimed.filter(({ claimedBy }) => claimedBy !== null),
        ),
      () =>
        replaceCalls(
          tx,
          arrivals.flatMap(({ rows }) => [...rows].flatMap(([id, row]) => (ids.has(id) ? row : []))),
          withdrawn.flatMap(({ call }) => call?.id ?? []),
        ),
    ]);
    return wanted;
  });
  if (parcels.length > 0) notices.publish({ type: "spans" });
}

async function loadEntries(tx: Statements, nodes: Node[]): Promise<Map<string, Entry>> {
  const traces = [...new Set(nodes.map(({ key }) => key.slice(0, 32)))];
  const parts = await tx.$queryRaw<{ spans: string }[]>`
    SELECT spans FROM trace_part WHERE "traceId" = ANY(${traces}::uuid[]) ORDER BY part`;
  return new Map(parts.flatMap(({ spans }): Entry[] => JSON.parse(spans)).map((entry) => [entry.key, entry]));
}

function addEntries(tx: Statements, entries: Entry[]): Promise<unknown> {
  const traces = new Map<string, Entry[]>();
  for (const entry of entries) {
    const id = entry.key.slice(0, 32);
    if (!traces.get(id)?.push(entry)) traces.set(id, [entry]);
  }
  const spans = [...traces.values()].map((ofTrace) => JSON.stringify(ofTrace));
  return tx.$queryRaw`
    INSERT INTO trace_part ("traceId", part, spans)
    SELECT id, coalesce((SELECT max(part) + 1 FROM trace_part WHERE "traceId" = id), 0), spans
    FROM unnest(${[...traces.keys()]}::uuid[], string_to_array(${spans.join("\n")}, E'\\n')) t(id, spans)`;
}

async function addParcels(tx: Statements, parcels: Arrival["parcels"]): Promise<void> {
  await together(
    tx,
    parcels.map(
      ({ id, sealed, waitSeconds }) =>
        () =>
          tx.$queryRaw`
      INSERT INTO span_parcel (id, sealed, "dueAt") VALUES (${id}::uuid, ${sealed}, now() + make_interval(secs => ${waitSeconds}::int))`,
    ),
  );
}

/** No sum depends on this column. */
async function claimCalls(tx: Statements, calls: Booked[]): Promise<void> {
  if (calls.length === 0) return;
  const ids = calls.map(({ id }) => id);
  await tx.$queryRaw`
    UPDATE call c SET "externalId" = 'span:' || n.key || ':' || c.id
    FROM unnest(${ids}::uuid[], ${calls.map(({ claimedBy }) => claimedBy)}::text[]) n(id, key)
    WHERE c.id = n.id AND c.id = ANY(${ids}::uuid[])`;
}

/** The calls that name one of these spans, have the reply of a fresh one, or came through the gateway at its time. */
async function loadBooked(tx: Statements, keys: string[], fresh: Node[]): Promise<Booked[]> {
  const calls = fresh.flatMap(({ call }) => call ?? []);
  const replies = [...new Set(calls.flatMap(({ responseId }) => responseId ?? []))];
  const slots = new Set(
    calls.flatMap(({ start }) => [-1, 0, 1].map((step) => Math.floor(start / slackMilliseconds) + step)),
  );
  const starts = calls.map(({ start }) => start).sort((a, b) => a - b);
  const hour = 3_600_000;
  const rows = await tx.$queryRaw<(Omit<Booked, "scope" | "claimedBy"> & { externalId: string | null })[]>`
    SELECT id::text, "projectId"::text, "externalId", "traceParent", "responseId", model, "durationMs",
      status NOT IN ('completed', 'pending') AS "hasFailed", status IN ('cancelled', 'pending') AS "wasLeft",
      source = 'provider' AS "isGateway", "inputTokens" AS input, "outputTokens" AS output,
      (extract(epoch FROM "startedAt") * 1000)::float8 AS start
    FROM call WHERE id = ANY(ARRAY(
      SELECT id FROM call WHERE "traceParent" = ANY(${keys}::text[])
      UNION ALL SELECT c.id FROM unnest(${replies}::text[]) reply, LATERAL (
        SELECT id, "startedAt" FROM call WHERE "responseId" = reply OFFSET 0) c
        WHERE length(reply) >= 20 OR c."startedAt" BETWEEN to_timestamp(${((starts[0] ?? 0) - hour) / 1000}) AND to_timestamp(${((starts.at(-1) ?? 0) + hour) / 1000})
      UNION ALL SELECT c.id FROM unnest(${[...slots].map((slot) => (slot * slackMilliseconds) / 1000)}::float8[]) since, LATERAL (
        SELECT id FROM call WHERE source = 'provider' AND purpose = 'live' AND role = 'producer'
          AND "startedAt" >= to_timestamp(since) AND "startedAt" < to_timestamp(since + ${slackMilliseconds / 1000}::float8) OFFSET 0) c))`;
  return rows.map(({ externalId, ...call }) => {
    const [, key = null, scope = ""] = externalId?.split(":") ?? [];
    return { ...call, scope: call.isGateway ? "gateway" : scope, claimedBy: key };
  });
}
