import { parseInput } from "@crosscheck/core/parse/parse-input";
import { excerpt } from "@crosscheck/core/text/format";
import type { Transaction } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { validate as isUuid, v7 as uuid } from "uuid";
import { z } from "zod";
import type { Actor } from "../platform/actor";
import type { Services } from "../platform/services";

export type NotificationKind = "mention" | "reply" | "assigned";

export interface InboxEntry {
  id: string;
  itemId: string;
  kind: NotificationKind;
  sender: string;
  text: string;
  title: string;
  unread: boolean;
  createdAt: string;
}

/** What the sidebar shows. */
export interface Counts {
  open: number;
  unread: number;
}

const pageSize = 50;

/** Tells each person, by id, apart from the one who acted. */
export async function notify(
  tx: Transaction,
  actor: Actor,
  itemId: string,
  text: string,
  people: Map<string, NotificationKind>,
): Promise<void> {
  const common = { itemId, sender: actor.name, text: storable(excerpt(text, 200)) };
  const data = [...people]
    .filter(([userId]) => userId !== actor.id)
    .map(([userId, kind]) => ({ id: uuid(), userId, kind, ...common }));
  await tx.notification.createMany({ data });
}

export async function listInbox(
  { database }: Services,
  actor: Actor,
  cursor = "",
): Promise<{ items: InboxEntry[]; nextCursor: string | null }> {
  const rows = await database.prisma.notification.findMany({
    where: { userId: actor.id, ...(isUuid(cursor) && { id: { lt: cursor } }) },
    include: { item: { select: { of: { select: { run: { select: { title: true } } } } } } },
    orderBy: { id: "desc" },
    take: pageSize + 1,
  });
  const items = rows
    .slice(0, pageSize)
    .map(({ id, itemId, kind, sender, text, item, readAt, createdAt }) => ({
      id,
      itemId,
      kind: kind as NotificationKind,
      sender,
      text,
      title: item.of.run.title,
      unread: readAt === null,
      createdAt: createdAt.toISOString(),
    }));
  return { items, nextCursor: rows.length > pageSize ? (items.at(-1)?.id ?? null) : null };
}

const readSchema = z.object({ itemId: z.uuid().optional() });

/** Marks as read what is about one item, or with no item everything. */
export async function markRead(
  { database, notices }: Services,
  actor: Actor,
  input: z.input<typeof readSchema>,
): Promise<void> {
  const { itemId } = parseInput(readSchema, input);
  await database.prisma.notification.updateMany({
    where: { userId: actor.id, itemId, readAt: null },
    data: { readAt: new Date() },
  });
  notices.publish({ type: "review", itemId: itemId ?? null });
}

export async function getCounts({ database: { prisma } }: Services, actor: Actor): Promise<Counts> {
  const [[queue], unread] = await Promise.all([
    // Items that are alike need one decision. Each count reads an index alone.
    prisma.$queryRaw<{ open: number }[]>`
      SELECT ((SELECT count(*) FROM review_item WHERE outcome IS NULL) - count(*) + count(DISTINCT "likeKey"))::int AS open
      FROM review_item WHERE outcome IS NULL AND "likeKey" IS NOT NULL`,
    prisma.notification.count({ where: { userId: actor.id, readAt: null } }),
  ]);
  return { open: queue?.open ?? 0, unread };
}
