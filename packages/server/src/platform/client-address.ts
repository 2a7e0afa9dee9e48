import type { Environment } from "./environment";

/** This server speaks no HTTPS, so with such a public address a proxy is in front, and has added the client last. */
export function clientAddress({ publicUrl }: Environment, request: Request, peer: string): string {
  const forwarded = request.headers.get("x-forwarded-for")?.split(",").at(-1)?.trim().slice(0, 64);
  return (publicUrl.startsWith("https:") && forwarded) || peer;
}
