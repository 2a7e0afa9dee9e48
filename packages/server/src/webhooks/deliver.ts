import { createHmac, randomUUID } from "node:crypto";
import { caveatOf } from "@crosscheck/core/run/decide";
import { excerpt } from "@crosscheck/core/text/format";
import { needsProxy } from "@crosscheck/providers/is-local-url";
import { loadUndici } from "@crosscheck/providers/load-undici";
import { type Actor, requireRole } from "../platform/actor";
import type { Alert, AttemptKey, Job } from "../platform/queue";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import {
  type Delivery,
  findWebhook,
  recordDelivery,
  type StoredWebhook,
  unsealWebhook,
  type Webhook,
} from "./webhook";

/** Gives the receiver's status. Node's own `fetch` would ignore `HTTPS_PROXY`. */
export async function sendRequest(
  url: string,
  request: { headers: Record<string, string>; body: string; signal: AbortSignal },
): Promise<number> {
  const { fetch, Agent, EnvHttpProxyAgent } = await loadUndici();
  const dispatcher = needsProxy(url) ? new EnvHttpProxyAgent() : new Agent();
  try {
    return (await fetch(url, { ...request, method: "POST", redirect: "manual", dispatcher })).status;
  } finally {
    await dispatcher.destroy();
  }
}

const timeoutSeconds = 10;

/** Tells the webhook of an alert, or of an attempt that did not pass. Resolves to false when it should be tried again. */
export async function deliver(services: Services, job: Job<AttemptKey | Alert>): Promise<boolean> {
  const { prisma } = services.database;
  const webhook = await findWebhook(prisma);
  if (!webhook) return true;
  if ("alert" in job) return (await post(services, webhook, job.id, job.alert)) === null;
  const { id, runId, attempt } = job;
  const { verdict, reason, cause, run } = await prisma.attempt.findUniqueOrThrow({
    where: { runId_number: { runId, number: attempt } },
    select: {
      verdict: true,
      reason: true,
      cause: true,
      run: {
        select: {
          title: true,
          tags: true,
          producer: true,
          judge: true,
          hasDemands: true,
          project: { select: { name: true } },
        },
      },
    },
  });
  const url = `${services.environment.publicUrl}/runs/${runId}?attempt=${attempt}`;
  const caveat = caveatOf(run);
  const text = `<${url}|Run ${verdict}>${caveat ? ` (${caveat})` : ""}: ${forSlack(reason ?? "")}\nTask: ${forSlack(run.title)}`;
  const details = {
    id: runId,
    attempt,
    verdict,
    reason,
    cause,
    title: run.title,
    producer: run.producer,
    project: run.project.name,
    tags: run.tags ?? {},
    url,
  };
  return (await post(services, webhook, id, { text, type: `run.${verdict}`, run: details })) === null;
}

export async function testWebhook(services: Services, actor: Actor): Promise<Pick<Delivery, "problem">> {
  requireRole(actor, "admin", "test the webhook");
  const webhook = await findWebhook(services.database.prisma);
  if (!webhook) throw new Refusal(404, "No webhook is set.");
  return {
    problem: await post(services, webhook, randomUUID(), {
      text: "Crosscheck will post new failures here.",
      type: "test",
    }),
  };
}

/** Slack reads these three as markup, through which a task could ping a channel or disguise a link. */
export function forSlack(text: string): string {
  return excerpt(text, 300).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** Gives the problem, or null when it arrived. */
async function post(
  services: Services,
  stored: StoredWebhook,
  id: string,
  message: object,
): Promise<string | null> {
  const webhook = await unsealWebhook(services, stored);
  const problem = webhook
    ? await send(webhook, id, message)
    : "The webhook cannot be decrypted. Give every process the same CROSSCHECK_SECRET, or set the webhook again.";
  await recordDelivery(services.database.prisma, problem);
  return problem;
}

/** Signed as the Standard Webhooks specification has it. */
async function send({ url, secret }: Webhook, id: string, message: object): Promise<string | null> {
  const body = JSON.stringify({ ...message, unfurl_links: false, unfurl_media: false });
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signature = createHmac("sha256", Buffer.from(secret.replace("whsec_", ""), "base64"))
    .update(`${id}.${timestamp}.${body}`)
    .digest("base64");
  const headers = {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${signature}`,
  };
  try {
    const status = await sendRequest(url, {
      headers,
      body,
      signal: AbortSignal.timeout(timeoutSeconds * 1000),
    });
    return status < 300 ? null : `The receiver answered ${status}.`;
  } catch (error) {
    const { name, cause } = error as Error & { cause?: { code?: string } };
    return name === "TimeoutError"
      ? `The receiver did not answer within ${timeoutSeconds} seconds.`
      : `The receiver could not be reached (${cause?.code ?? name}).`;
  }
}
