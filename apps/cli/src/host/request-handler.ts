import { existsSync } from "node:fs";
import type { IncomingMessage, RequestListener, Server, ServerResponse } from "node:http";
import { join } from "node:path";
import { InputError } from "@crosscheck/core/input-error";
import { createApi } from "@crosscheck/server/api/api";
import type { Gateway } from "@crosscheck/server/gateway/gateway";
import { createPages } from "@crosscheck/server/pages";
import type { Services } from "@crosscheck/server/platform/services";
import { getRequestListener } from "@hono/node-server";
import { type HostOptions, projectRoot } from "./service-options";

/** Whatever a page comes to hold, the browser fetches nothing from elsewhere. Next needs its inline scripts. */
function securityHeaders({ dev, https }: { dev: boolean; https: boolean }): Map<string, string> {
  const policy = [
    "default-src 'self'",
    `script-src 'self' 'unsafe-inline'${dev ? " 'unsafe-eval'" : ""}`,
    "script-src-attr 'none'",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ];
  const headers = new Map([
    ["content-security-policy", policy.join("; ")],
    ["referrer-policy", "same-origin"],
    ["x-content-type-options", "nosniff"],
    ["x-frame-options", "DENY"],
    ["cross-origin-resource-policy", "same-origin"],
    ["permissions-policy", "camera=(), geolocation=(), microphone=()"],
  ]);
  return https ? headers.set("strict-transport-security", "max-age=15552000") : headers;
}

/** Sends /api to the API, /gateway to the gateway and everything else to the Next app, all in this process. */
export async function createRequestHandler(
  services: Services,
  httpServer: Server,
  gateway: Gateway,
  { dev, log, requestsPerMinute }: HostOptions & { dev: boolean },
): Promise<RequestListener> {
  const dir = join(projectRoot, "apps/web");
  if (!dev && !existsSync(join(dir, ".next/BUILD_ID")))
    throw new InputError("The dashboard is not built. Run: npm run build");
  Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: dev ? "development" : "production" });
  Object.assign(globalThis, { crosscheckPages: createPages(services) });
  const { default: next } = await import("next");
  const app = next({
    dev,
    dir,
    httpServer,
    hostname: services.environment.host,
    port: services.environment.port,
  });
  await app.prepare();
  const pages = app.getRequestHandler();

  const answer = createApi(services, { requestsPerMinute });
  const api = getRequestListener(
    (request, { incoming }) => answer(request, incoming.socket.remoteAddress ?? ""),
    {
      overrideGlobalObjects: false,
    },
  );
  const headers = securityHeaders({ dev, https: services.environment.publicUrl.startsWith("https:") });
  return (request, response) => {
    response.setHeaders(headers);
    if (log.isLevelEnabled("info")) logWhenDone(log, request, response);
    // A layout is not told its address, and needs it to come back there after signing in.
    request.headers["x-crosscheck-path"] = request.url;
    const other = request.url?.startsWith("/gateway/") ? gateway.answer : pages;
    (request.url?.startsWith("/api/") ? api : other)(request, response).catch((error) => {
      services.onError(error);
      response.destroy();
    });
  };
}

/** The query is left out, since it may hold a link's token or what someone searched for. */
function logWhenDone(
  log: HostOptions["log"],
  { method, url = "" }: IncomingMessage,
  response: ServerResponse,
): void {
  const began = performance.now();
  response.once("close", () => {
    const durationMs = Math.round(performance.now() - began);
    log.info({ method, path: url.split("?")[0], status: response.statusCode, durationMs }, "Answered");
  });
}
