import { formatNumber } from "@crosscheck/core/text/format";
import { RateLimiterMemory } from "rate-limiter-flexible";
import type { Environment } from "./environment";
import { Refusal } from "./refusal";

/** This server speaks no HTTPS, so with such a public address a proxy is in front, and has added the client last. */
export function clientAddress({ publicUrl }: Environment, request: Request, peer: string): string {
  const forwarded = request.headers.get("x-forwarded-for")?.split(",").at(-1)?.trim().slice(0, 64);
  return (publicUrl.startsWith("https:") && forwarded) || peer;
}

/** Gives a function that counts a client's requests to this process, and refuses those past the limit. */
export function rateLimiter(perMinute = 120_000): (client: string) => Promise<void> {
  const limiter = new RateLimiterMemory({ points: perMinute, duration: 60 });
  return async (client) => {
    const { consumedPoints, msBeforeNext } = await limiter.penalty(client);
    if (consumedPoints <= perMinute) return;
    const message = `That is more than the limit of ${formatNumber(perMinute)} requests a minute.`;
    throw new Refusal(429, message, Math.ceil(msBeforeNext / 1000));
  };
}
