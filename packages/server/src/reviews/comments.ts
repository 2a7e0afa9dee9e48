import { InputError } from "@crosscheck/core/input-error";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { findMentions } from "@crosscheck/core/reviews/find-mentions";
import { excerpt } from "@crosscheck/core/text/format";
import { rangeSchema } from "@crosscheck/core/text/range";
import type { Transaction } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import { storedText } from "../platform/pruned";
import type { Services } from "../platform/services";
import { listMembers } from "../team/members";
import { type ItemRow, lockItem } from "./find-item";
import { type NotificationKind, notify } from "./inbox";

const placeSchema = z.object({
  /** Null for the delivered draft, whose number a blind reviewer does not know. */
  draft: z.int().min(1).max(1000).nullable(),
  file: z.string().max(1000).overwrite(storable).nullable(),
  range: rangeSchema,
});

export type Place = z.infer<typeof placeSchema>;
export type Span = Place & { quote: string };

export interface Comment {
  id: string;
  /** The first comment of its thread. */
  parentId: string | null;
  author: string;
  text: string;
  span: Span | null;
  createdAt: string;
}

const commentSchema = z.object({
  text: z
    .string()
    .trim()
    .min(1, "The text is empty.")
    .max(20_000, "The text is longer than the limit of 20,000 characters.")
    .overwrite(storable),
  parentId: z.uuid().nullish(),
  place: placeSchema.nullish(),
});

export async function addComment(
  services: Services,
  actor: Actor,
  itemId: string,
  input: z.input<typeof commentSchema>,
): Promise<void> {
  requireRole(actor, "member", "comment");
  const { text, parentId, place } = parseInput(commentSchema, input);
  const members = await listMembers(services);
  await services.database.prisma.$transaction(async (tx) => {
    const item = await lockItem(tx, itemId);
    const thread = parentId
      ? await tx.comment.findMany({ where: { itemId, OR: [{ id: parentId, parentId: null }, { parentId }] } })
      : [];
    if (parentId && thread.length === 0) throw new InputError("There is no such thread on this item.");
    const span = place && !parentId ? await quote(tx, item, place) : undefined;
    await tx.comment.create({ data: { id: uuid(), itemId, parentId, authorId: actor.id, text, span } });
    const told = new Map<string, NotificationKind>(thread.map(({ authorId }) => [authorId, "reply"]));
    for (const { id } of findMentions(text, members).flatMap(({ people }) => people)) told.set(id, "mention");
    await notify(tx, actor, itemId, text, told);
  });
  services.notices.publish({ type: "review", itemId });
}

/** The quote is taken from the stored draft, so that a comment cannot put words in it. */
async function quote(tx: Transaction, { runId, attempt }: ItemRow, place: Place): Promise<Span> {
  const draft =
    place.draft ?? (await tx.attempt.findFirst({ where: { runId, number: attempt } }))?.draft ?? 0;
  const bytes =
    place.file === null
      ? (await tx.draft.findFirst({ where: { runId, attempt, number: draft } }))?.reply
      : (await tx.file.findFirst({ where: { runId, attempt, draft, path: place.file } }))?.content;
  const text = bytes === undefined ? "" : storedText(bytes);
  const [start, end] = place.range;
  if (start < 0 || start >= end || end > text.length)
    throw new InputError("The selected text is not in that draft.");
  return { ...place, quote: storable(excerpt(text.slice(start, end), 200)) };
}

export async function listComments(db: Transaction, itemId: string): Promise<Comment[]> {
  const rows = await db.comment.findMany({
    where: { itemId },
    include: { author: { select: { name: true } } },
    orderBy: { id: "asc" },
  });
  return rows.map(({ id, parentId, author, text, span, createdAt }) => ({
    id,
    parentId,
    author: author.name,
    text,
    span: span as Span | null,
    createdAt: createdAt.toISOString(),
  }));
}
