import { randomBytes } from "node:crypto";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Transaction } from "@crosscheck/db/database";
import type { Statements } from "@crosscheck/db/statements";
import { storable } from "@crosscheck/db/storable";
import { takeTurn } from "@crosscheck/db/take-turn";
import { z } from "zod";
import { type Actor, requireRole } from "../platform/actor";
import { readSetting } from "../platform/read-setting";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { logAction } from "../team/audit-log";

export interface Webhook {
  url: string;
  secret: string;
}

/** The path of a Slack address is itself a secret, so the address is encrypted along with the secret. */
export interface StoredWebhook {
  origin: string;
  sealed: string;
  events?: WebhookEvents;
}

const whole = (min: number, max: number, what: string): z.ZodNumber => {
  const error = `Give ${what} as a whole number from ${min} to ${max}.`;
  return z.int(error).min(min, error).max(max, error);
};

const eventsSchema = z.strictObject({
  /** Each failed or inconclusive run. */
  runs: z.boolean(),
  failureRise: z
    .strictObject({ points: whole(1, 100, "the rise"), leastRuns: whole(1, 1_000_000, "the fewest runs") })
    .nullable(),
  /** Of a project's monthly budget. */
  budgetPercents: z
    .array(whole(1, 100, "each percentage"))
    .max(10, "Give at most 10 percentages.")
    .overwrite((percents) => [...new Set(percents)].sort((a, b) => a - b)),
});

/** What the webhook is told of. */
export type WebhookEvents = z.infer<typeof eventsSchema>;

export function eventsOf({ events }: StoredWebhook): WebhookEvents {
  return events ?? { runs: true, failureRise: null, budgetPercents: [] };
}

export interface Delivery {
  at: string;
  /** Null when it arrived. */
  problem: string | null;
}

/** What a page may know. */
export interface WebhookStatus {
  origin: string;
  last: Delivery | null;
  events: WebhookEvents;
}

const keys = { webhook: "webhook", last: "webhook-last-delivery" };

const changeSchema = z.object({
  url: z
    .url({ protocol: /^https?$/, error: "The address must start with https:// or http://." })
    .max(2000)
    .refine(
      (url) => !URL.canParse(url) || new URL(url).username + new URL(url).password === "",
      "The address may not hold a user name or a password.",
    )
    .nullable(),
});

async function read<T>(db: Statements, key: string): Promise<T | null> {
  return JSON.parse((await readSetting(db, key)) ?? "null");
}

async function write(db: Transaction, key: string, content: unknown): Promise<void> {
  const value = JSON.stringify(content);
  await db.setting.upsert({ where: { key }, create: { key, value }, update: { value } });
}

export function findWebhook(db: Statements): Promise<StoredWebhook | null> {
  return read(db, keys.webhook);
}

/** Null when this process has another secret than the one that it was set with. */
export async function unsealWebhook({ vault }: Services, { sealed }: StoredWebhook): Promise<Webhook | null> {
  return JSON.parse((await vault.open(sealed, keys.webhook)) ?? "null");
}

export function recordDelivery(db: Transaction, problem: string | null): Promise<void> {
  return write(db, keys.last, { at: new Date().toISOString(), problem: storable(problem) });
}

export async function webhookStatus(
  { database: { prisma } }: Services,
  actor: Actor,
): Promise<WebhookStatus | null> {
  requireRole(actor, "admin", "see the webhook");
  const webhook = await findWebhook(prisma);
  return (
    webhook && { origin: webhook.origin, events: eventsOf(webhook), last: await read(prisma, keys.last) }
  );
}

/** Sets the address, with a new secret that is returned this once, or with null removes it. */
export async function setWebhook(
  { database, vault }: Services,
  actor: Actor,
  input: z.input<typeof changeSchema>,
): Promise<{ secret: string | null }> {
  requireRole(actor, "admin", "set the webhook");
  const { url } = parseInput(changeSchema, input);
  const secret = url && `whsec_${randomBytes(32).toString("base64")}`;
  const stored = url && {
    origin: new URL(url).origin,
    sealed: await vault.seal(JSON.stringify({ url, secret }), keys.webhook),
  };
  await database.prisma.$transaction(async (tx) => {
    await takeTurn(tx, "webhook");
    const events = (await findWebhook(tx))?.events;
    await tx.setting.deleteMany({ where: { key: { in: Object.values(keys) } } });
    if (stored) await write(tx, keys.webhook, { ...stored, events });
    await logAction(tx, actor, url ? "Set the webhook" : "Removed the webhook", stored ? stored.origin : "");
  });
  return { secret };
}

export async function setWebhookEvents(
  { database }: Services,
  actor: Actor,
  input: z.input<typeof eventsSchema>,
): Promise<void> {
  requireRole(actor, "admin", "set the webhook");
  const events = parseInput(eventsSchema, input);
  await database.prisma.$transaction(async (tx) => {
    await takeTurn(tx, "webhook");
    const webhook = await findWebhook(tx);
    if (!webhook) throw new Refusal(404, "No webhook is set.");
    await write(tx, keys.webhook, { ...webhook, events });
    await logAction(tx, actor, "Set what the webhook is told", webhook.origin);
  });
}
