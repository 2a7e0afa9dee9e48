import type { MiddlewareHandler } from "hono";
import { type Actor, actorFields as select } from "./actor";
import { isOwnOrigin } from "./auth";
import type { ApiEnv } from "./handlers";
import { Refusal } from "./refusal";
import { sha256 } from "./secret";
import type { Services } from "./services";

/** The person behind a request's API key or, when it has none, behind its session. A limited key is nobody's. */
export async function identify(
  { database: { prisma }, auth }: Services,
  headers: Headers,
): Promise<Actor | null> {
  const key = bearerKey(headers);
  if (key !== null) {
    return prisma.user.findFirst({
      where: { removedAt: null, apiKeys: { some: { hash: sha256(key), revokedAt: null, projectId: null } } },
      select,
    });
  }
  const id = await auth.sessionUser(headers);
  return id === null ? null : prisma.user.findFirst({ where: { id, removedAt: null }, select });
}

function bearerKey(headers: Headers): string | null {
  return /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1] ?? null;
}

/** A browser sends its cookies for pages on other ports of this host too, so a change must name its origin. */
export const ownOrigin: MiddlewareHandler<ApiEnv> = (c, next) => {
  if (["GET", "HEAD"].includes(c.req.method) || isOwnOrigin(c.req.raw, c.var.services.environment.publicUrl))
    return next();
  throw new Refusal(
    403,
    "This request did not come from Crosscheck's own pages. Behind a proxy, set CROSSCHECK_PUBLIC_URL to the address in the browser.",
  );
};

async function refusalOf({ database }: Services, key: string): Promise<Refusal> {
  const where = { hash: sha256(key), revokedAt: null, user: { removedAt: null } };
  return (await database.prisma.apiKey.count({ where })) > 0
    ? new Refusal(403, "This API key is limited to the gateway and to sending traces.")
    : new Refusal(401, "That API key is unknown or revoked.");
}

export const authenticate: MiddlewareHandler<ApiEnv> = async (c, next) => {
  const key = bearerKey(c.req.raw.headers);
  const actor = await identify(c.var.services, c.req.raw.headers);
  if (!actor && key !== null) throw await refusalOf(c.var.services, key);
  if (!actor) throw new Refusal(401, 'Sign in, or send an API key as "Authorization: Bearer KEY".');
  if (key === null) await ownOrigin(c, async () => {});
  // Tabs share a cookie, so one that was left open would act under the name of whoever signed in next.
  if ((c.req.header("x-crosscheck-user") ?? actor.id) !== actor.id)
    throw new Refusal(403, "Someone else has signed in since this page was opened. Reload it.");
  c.set("actor", actor);
  await next();
};

/** For what would outlast a leaked key's revoking. `action` completes "An API key cannot …". */
export function notByKey(action: string): MiddlewareHandler<ApiEnv> {
  return (c, next) => {
    if (bearerKey(c.req.raw.headers) === null) return next();
    throw new Refusal(403, `An API key cannot ${action}. Sign in, and do it under Settings.`);
  };
}
