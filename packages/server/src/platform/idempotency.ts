import { InputError } from "@crosscheck/core/input-error";
import type { Transaction } from "@crosscheck/db/database";
import type { Actor } from "./actor";
import { sha256 } from "./secret";

export interface Idempotency {
  idempotencyKey: string;
  requestHash: string;
}

/** What is stored with the thing that a request creates, to tell a repeat of that request. */
export function idempotencyOf(key: string | null, request: unknown): Idempotency | null {
  if (key === null) return null;
  if (!/^[ -~]{1,255}$/.test(key))
    throw new InputError("The Idempotency-Key must be 1 to 255 ASCII characters.");
  return { idempotencyKey: key, requestHash: sha256(JSON.stringify(request)) };
}

/** The id of the run or the batch that an earlier request with this key made. */
export async function findRepeat(
  db: Transaction,
  noun: "run" | "batch",
  actor: Actor,
  idempotency: Idempotency | null,
): Promise<string | null> {
  if (!idempotency) return null;
  const query = {
    where: { createdById: actor.id, idempotencyKey: idempotency.idempotencyKey },
    select: { id: true, requestHash: true },
  } as const;
  const earlier = await (noun === "run" ? db.run.findFirst(query) : db.batch.findFirst(query));
  if (earlier && earlier.requestHash !== idempotency.requestHash)
    throw new InputError(
      `That Idempotency-Key was used for a different request. Use a new key for each ${noun}.`,
    );
  return earlier?.id ?? null;
}
