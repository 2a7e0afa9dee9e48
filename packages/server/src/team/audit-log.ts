import type { Transaction } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { validate as isUuid, v7 as uuid } from "uuid";
import { type Actor, requireRole } from "../platform/actor";
import type { Services } from "../platform/services";

export interface AuditEntry {
  id: string;
  actor: string;
  action: string;
  detail: string;
  runId: string | null;
  createdAt: string;
}

const pageSize = 100;

/**
 * Records a change in the transaction that makes it, and gives the entry's id. A null actor is someone at the
 * server's command line.
 */
export async function logAction(
  tx: Transaction,
  actor: Actor | null,
  action: string,
  detail: string,
  runId: string | null = null,
): Promise<string> {
  const id = uuid();
  const who = actor ? `${actor.name} (${actor.email})` : "The command line";
  await tx.auditEntry.createMany({
    data: [{ id, actorId: actor?.id, actor: who, action, detail: storable(detail), runId }],
  });
  return id;
}

export async function listAuditLog(
  { database }: Services,
  actor: Actor,
  cursor = "",
): Promise<{ items: AuditEntry[]; nextCursor: string | null }> {
  requireRole(actor, "admin", "read the audit log");
  const rows = await database.prisma.auditEntry.findMany({
    where: isUuid(cursor) ? { id: { lt: cursor } } : {},
    omit: { actorId: true },
    orderBy: { id: "desc" },
    take: pageSize + 1,
  });
  const items = rows.slice(0, pageSize).map((row) => ({ ...row, createdAt: row.createdAt.toISOString() }));
  return { items, nextCursor: rows.length > pageSize ? (items.at(-1)?.id ?? null) : null };
}
