import { promisify } from "node:util";
import { deflate, inflate } from "node:zlib";
import type { Exchange } from "@crosscheck/core/live/exchange";
import { v7 as uuid } from "uuid";
import { causeOf, checkLive, unverified } from "../live/check-live";
import type { LiveOwner, LiveRun } from "../live/live-run";
import { storeLiveRuns } from "../live/store-live-runs";
import type { Services } from "../platform/services";
import { Wakeup } from "../platform/wakeup";
import { type Content, readContent } from "./read-content";
import type { Arrival } from "./store-spans";

/** A span with content. Masking is too slow for the request's path, so until it is verified it is kept sealed. */
export type Parcelled = LiveOwner &
  Pick<Exchange, "model" | "call" | "tags"> & { content: Content; isSum: boolean };

export const spansInParcel = 20;
const purpose = "spans";

/** An agent's span is verified only if no call under it comes meanwhile. */
const sumWaitSeconds = 10;

/** A parcel that is taken comes again after this long. Storing it twice does no harm. */
const leaseSeconds = 60;

export async function packParcels({ vault }: Services, spans: Parcelled[]): Promise<Arrival["parcels"]> {
  const parcels: Arrival["parcels"] = [];
  for (const isSum of [false, true]) {
    const rest = spans.filter((span) => span.isSum === isSum);
    while (rest.length > 0) {
      const some = rest.splice(0, spansInParcel);
      const packed = await promisify(deflate)(JSON.stringify(some), { level: 1 });
      const sealed = await vault.seal(packed.toString("base64"), purpose);
      parcels.push({
        id: uuid(),
        callIds: some.map(({ call }) => call.id),
        sealed,
        waitSeconds: isSum ? sumWaitSeconds : 0,
      });
    }
  }
  return parcels;
}

/** Makes runs of the spans in the oldest parcel that is due. False when there is none. */
export async function verifyParcel(services: Services): Promise<boolean> {
  const { prisma } = services.database;
  const [parcel] = await prisma.$queryRaw<{ id: string; sealed: string }[]>`
    UPDATE span_parcel SET "dueAt" = now() + make_interval(secs => ${leaseSeconds}::int)
    WHERE id = (SELECT id FROM span_parcel WHERE "dueAt" <= now() ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED)
    RETURNING id::text, sealed`;
  if (!parcel) return false;
  const packed = await services.vault.open(parcel.sealed, purpose);
  if (packed === null)
    throw new Error("Spans wait that cannot be decrypted. Give every process the same CROSSCHECK_SECRET.");
  const spans: Parcelled[] = JSON.parse(String(await promisify(inflate)(Buffer.from(packed, "base64"))));
  const waiting = await prisma.call.findMany({
    where: { id: { in: spans.map(({ call }) => call.id) }, runId: null },
    select: { id: true },
  });
  const runs: LiveRun[] = [];
  for (const span of spans) {
    const run = waiting.some(({ id }) => id === span.call.id) && (await runOf(services, span));
    if (run) runs.push(run);
  }
  if (runs.length > 0) await storeLiveRuns(services, runs);
  await prisma.spanParcel.deleteMany({ where: { id: parcel.id } });
  return true;
}

async function runOf(services: Services, { content, ...span }: Parcelled): Promise<LiveRun | null> {
  try {
    const exchange = readContent(content);
    return exchange && (await checkLive(services, { ...span, ...exchange }));
  } catch (error) {
    return unverified(services, { ...span, messages: [], answer: "", stop: null }, causeOf(services, error));
  }
}

/** Verifies parcels as they come. Gives the function that stops it. */
export function keepVerifyingSpans(services: Services): () => Promise<void> {
  const wakeup = new Wakeup();
  const unsubscribe = services.notices.subscribe(({ type }) => type === "spans" && wakeup.notify());
  let isStopped = false;
  const loop = (async () => {
    while (!isStopped) if (!(await verifyParcel(services).catch(services.onError))) await wakeup.wait(10_000);
  })();
  return () => {
    isStopped = true;
    unsubscribe();
    wakeup.notify();
    return loop;
  };
}

/** The rest of a trace is awaited for a day. A parcel that nobody could open goes after the longest retention period. */
export async function forgetTraces({ database }: Services): Promise<void> {
  await database.prisma.$executeRaw`
    WITH parcels AS (
      DELETE FROM span_parcel WHERE id = ANY(ARRAY(SELECT id FROM (SELECT id, "createdAt" FROM span_parcel ORDER BY id LIMIT 100) oldest
        WHERE "createdAt" < now() - make_interval(days => (SELECT max("retentionDays") + 1 FROM project))))
    )
    DELETE FROM trace_part WHERE ctid = ANY(ARRAY(
      SELECT ctid FROM trace_part WHERE "createdAt" < now() - interval '1 day' LIMIT 20000))`;
}
