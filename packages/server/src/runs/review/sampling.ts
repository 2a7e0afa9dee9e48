import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Statements } from "@crosscheck/db/statements";
import { z } from "zod";
import { type Actor, requireRole } from "../../platform/actor";
import { readSetting } from "../../platform/read-setting";
import type { Services } from "../../platform/services";
import { logAction } from "../../team/audit-log";

const key = "audit-percent";
const defaultPercent = 5;

const error = "Give a percentage from 0 to 100.";
const changeSchema = z.object({ percent: z.number(error).min(0, error).max(100, error) });

/** The share of passes that enter the queue, and of failures that are hidden among them. */
export async function blindPercent(db: Statements): Promise<number> {
  return Number((await readSetting(db, key)) ?? defaultPercent);
}

export async function setBlindPercent(
  { database }: Services,
  actor: Actor,
  input: z.input<typeof changeSchema>,
): Promise<void> {
  requireRole(actor, "admin", "change the share of blind reviews");
  const value = String(parseInput(changeSchema, input).percent);
  await database.prisma.$transaction(async (tx) => {
    await logAction(
      tx,
      actor,
      "Changed the share of blind reviews",
      `${await blindPercent(tx)}% to ${value}%`,
    );
    await tx.setting.upsert({ where: { key }, create: { key, value }, update: { value } });
  });
}
