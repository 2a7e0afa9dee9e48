import { randomUUID } from "node:crypto";
import type { PlannerCache, Turn } from "@crosscheck/core/planner/planner-cache";
import { outlastOutages } from "@crosscheck/db/outlast-outages";
import { onAbort } from "@crosscheck/providers/on-abort";
import { leaseSeconds } from "../platform/queue";
import { sha256 } from "../platform/secret";
import type { Services } from "../platform/services";
import { Wakeup } from "../platform/wakeup";

/** How often a waiting run looks again when no notice comes, which is how a lapsed turn is found. */
const pollMilliseconds = 2000;

type Key = [batchId: string, question: string, turn: string];

const row = '"batchId" = $1::uuid AND question = $2::text';
const until = `now() + interval '${leaseSeconds} seconds'`;

/** Gives the reply, or takes the turn unless another run holds it. Most runs find a reply, and write nothing. */
const takeStatement = `
  WITH known AS (
    SELECT reply FROM reading WHERE ${row} AND (reply IS NOT NULL OR "heldUntil" > now())
  ), taken AS (
    INSERT INTO reading AS r ("batchId", question, turn, "heldUntil")
    SELECT $1::uuid, $2::text, $3::uuid, ${until} WHERE NOT EXISTS (SELECT FROM known)
    ON CONFLICT ("batchId", question) DO UPDATE SET turn = excluded.turn, "heldUntil" = excluded."heldUntil"
    WHERE r.reply IS NULL AND r."heldUntil" <= now() RETURNING 1
  )
  SELECT (SELECT reply FROM known), EXISTS (SELECT FROM taken) AS taken`;

/**
 * The planner's replies for one batch, across workers and restarts. A run that waits holds no connection, no
 * place at a provider and no reservation, so it cannot be in the way of the one that asks. A turn lapses by
 * itself and not with its run's job, which might find every place at a worker taken by those that wait.
 */
export function storedPlannerCache(services: Services, batchId: string): PlannerCache {
  const { database, notices, onError } = services;
  return {
    async take(text, signal) {
      const question = sha256(text);
      const key: Key = [batchId, question, randomUUID()];
      const wakeup = new Wakeup();
      const unlisten = [
        notices.subscribe(
          (notice) => notice.type === "read" && notice.question === question && wakeup.notify(),
        ),
        onAbort(signal, () => wakeup.notify()),
      ];
      try {
        for (; ; await wakeup.wait(pollMilliseconds)) {
          signal.throwIfAborted();
          const { rows } = await outlastOutages(
            () => database.pool.query<{ reply: string | null; taken: boolean }>(takeStatement, key),
            { givesUp: () => signal.aborted, onOutage: onError },
          );
          const [found] = rows;
          if (found?.taken) return holdTurn(services, key, signal);
          if (found?.reply) return { reply: JSON.parse(found.reply) };
        }
      } finally {
        for (const stop of unlisten) stop();
      }
    },
  };
}

function holdTurn({ database: { pool }, notices, onError }: Services, key: Key, signal: AbortSignal): Turn {
  const [batchId, question] = key;
  const own = `${row} AND turn = $3::uuid AND reply IS NULL`;
  const heartbeat = setInterval(
    () => pool.query(`UPDATE reading SET "heldUntil" = ${until} WHERE ${own}`, key).catch(onError),
    (leaseSeconds * 1000) / 3,
  ).unref();
  return {
    async settle(reply) {
      clearInterval(heartbeat);
      // A reply that comes after its turn has lapsed is as good as any.
      const store = (): Promise<unknown> =>
        reply === null
          ? pool.query(`DELETE FROM reading WHERE ${own}`, key)
          : pool.query(`UPDATE reading SET reply = $3 WHERE ${row} AND reply IS NULL`, [
              batchId,
              question,
              JSON.stringify(reply),
            ]);
      // This run has what it needs. At worst the turn lapses, and another asks again.
      await outlastOutages(store, { givesUp: () => signal.aborted, onOutage: onError }).catch(onError);
      notices.publish({ type: "read", question });
    },
  };
}
