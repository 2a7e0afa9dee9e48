import { type Actor, actorFields as select } from "./actor";
import { sha256 } from "./secret";
import type { Services } from "./services";

/** The person behind a request's API key or, when it has none, behind its session. */
export async function identify(
  { database: { prisma }, auth }: Services,
  headers: Headers,
): Promise<Actor | null> {
  const key = bearerKey(headers);
  if (key !== null) {
    return prisma.user.findFirst({
      where: { removedAt: null, apiKeys: { some: { hash: sha256(key), revokedAt: null } } },
      select,
    });
  }
  const id = await auth.sessionUser(headers);
  return id === null ? null : prisma.user.findFirst({ where: { id, removedAt: null }, select });
}

export function bearerKey(headers: Headers): string | null {
  return /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1] ?? null;
}
