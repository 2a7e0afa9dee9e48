import { formatNumber } from "@crosscheck/core/text/format";
import type { MiddlewareHandler } from "hono";
import { RateLimiterMemory } from "rate-limiter-flexible";
import type { Environment } from "./environment";
import type { ApiEnv } from "./handlers";
import { problem } from "./responses";

/** This server speaks no HTTPS, so with such a public address a proxy is in front, and has added the client last. */
export function clientAddress({ publicUrl }: Environment, request: Request, peer: string): string {
  const forwarded = request.headers.get("x-forwarded-for")?.split(",").at(-1)?.trim().slice(0, 64);
  return (publicUrl.startsWith("https:") && forwarded) || peer;
}

/** Limits the requests of each address to this process. */
export function rateLimit(perMinute: number): MiddlewareHandler<ApiEnv> {
  const limiter = new RateLimiterMemory({ points: perMinute, duration: 60 });
  return async (c, next) => {
    const { consumedPoints, msBeforeNext } = await limiter.penalty(c.var.address);
    if (consumedPoints <= perMinute) return next();
    return problem(429, `That is more than the limit of ${formatNumber(perMinute)} requests a minute.`, {
      "retry-after": String(Math.ceil(msBeforeNext / 1000)),
    });
  };
}
