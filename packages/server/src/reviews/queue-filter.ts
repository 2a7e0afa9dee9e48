import { Prisma } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import { z } from "zod";
import type { Actor } from "../platform/actor";

const word = z.string().max(200).overwrite(storable);

export const queueFilterSchema = z.object({
  project: z.uuid("The project must be a project's id.").optional(),
  cause: word.optional(),
  model: word.optional(),
  /** Names live failures that are alike. */
  like: word.nullish(),
  /** A person's id, `me` or `nobody`. */
  assignee: word.optional(),
});

export type QueueFilter = z.infer<typeof queueFilterSchema>;

/** The group of the item `i`. A hidden verdict must not show through the group that its item is in. */
export const groupOfItem: Prisma.Sql = Prisma.sql`CASE WHEN i.blind THEN 'blind' ELSE coalesce(i.cause, 'passed') END`;

/** Whether nobody but the actor has taken the item `i`. */
export function freeFor(actor: Actor): Prisma.Sql {
  return Prisma.sql`(i."claimedUntil" IS NULL OR i."claimedUntil" < now() OR i."claimerId" = ${actor.id})`;
}

/** The condition on `review_item i` that the filter stands for. */
export function filterSql({ project, cause, model, like, assignee }: QueueFilter, actor: Actor): Prisma.Sql {
  const conditions = [Prisma.sql`true`];
  if (project) conditions.push(Prisma.sql`i."projectId" = ${project}::uuid`);
  if (cause) conditions.push(Prisma.sql`${groupOfItem} = ${cause}`);
  if (model) conditions.push(Prisma.sql`i.producer = ${model}`);
  if (like) conditions.push(Prisma.sql`i."likeKey" = ${like}`);
  if (assignee === "nobody") conditions.push(Prisma.sql`i."assigneeId" IS NULL`);
  else if (assignee) conditions.push(Prisma.sql`i."assigneeId" = ${assignee === "me" ? actor.id : assignee}`);
  return Prisma.join(conditions, " AND ");
}
