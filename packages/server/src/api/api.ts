import { InputError } from "@crosscheck/core/input-error";
import { type Context, Hono } from "hono";
import { routePath } from "hono/route";
import { requestSeconds } from "../admin/metrics";
import type { Actor } from "../platform/actor";
import { isOwnOrigin } from "../platform/auth";
import { clientAddress } from "../platform/client-address";
import { diskIsFull } from "../platform/disk-watch";
import { bearerKey, identify } from "../platform/identify";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { batchRoutes } from "./batch-routes";
import { costRoutes } from "./cost-routes";
import { judgeRoutes } from "./judge-routes";
import { modelRoutes } from "./model-routes";
import { publicRoutes } from "./public-routes";
import { rateLimit } from "./rate-limit";
import { readBody } from "./read-body";
import { recordingRoutes } from "./recording-routes";
import { problem } from "./responses";
import { reviewRoutes } from "./review-routes";
import type { OpenCall, Route } from "./route";
import { runRoutes } from "./run-routes";
import { suiteRoutes } from "./suite-routes";
import { teamRoutes } from "./team-routes";

/** Every route outside /api/internal is a promise, and is in the OpenAPI document. */
export const routes: Route[] = [
  ...publicRoutes(() => routes),
  ...runRoutes,
  ...reviewRoutes,
  ...teamRoutes,
  ...modelRoutes,
  ...costRoutes,
  ...judgeRoutes,
  ...suiteRoutes,
  ...batchRoutes,
  ...recordingRoutes,
];

const maxBodyMegabytes = { open: 1, signedIn: 32 };

const defaultRequestsPerMinute = 120_000;

type Bindings = { Bindings: { address: string } };

/** Answers everything under /api. */
export function createApi(
  services: Services,
  { requestsPerMinute = defaultRequestsPerMinute }: { requestsPerMinute?: number } = {},
): (request: Request, peer: string) => Promise<Response> {
  const app = new Hono<Bindings>();
  const overLimit = rateLimit(requestsPerMinute);
  app.use(async (c, next) => {
    const done = requestSeconds.startTimer();
    const refusal = overLimit(c.env.address);
    if (refusal) c.res = refusal;
    else await next();
    const route = routePath(c);
    if (!route.endsWith("*")) done({ method: c.req.method, route, status: c.res.status });
    c.header("cache-control", "no-store");
    c.header("x-content-type-options", "nosniff");
  });
  for (const route of routes) app.on(route.method, route.path, (c) => answer(services, route, c));
  for (const path of new Set(routes.map((route) => route.path))) {
    const allow = routes
      .filter((route) => route.path === path)
      .map(({ method }) => method)
      .join(", ");
    app.all(path, async (c) => {
      await authenticate(services, c.req.raw);
      const response = problem(405, `This route takes only ${allow}.`);
      response.headers.set("allow", allow);
      return response;
    });
  }
  app.all("*", async (c) => {
    await authenticate(services, c.req.raw);
    return problem(404, "There is no such route. /api/v1/openapi.json lists them.");
  });
  app.onError(async (error) => {
    if (error instanceof Refusal) return problem(error.status, error.message);
    if (error instanceof InputError) return problem(422, error.message);
    services.onError(error);
    if (await services.disk.isFull()) return problem(503, diskIsFull);
    const reachable = await services.database.pool.query("SELECT").then(
      () => true,
      () => false,
    );
    if (!reachable) return problem(503, "The database does not answer. Try again when it is back.");
    return problem(500, "Crosscheck failed to answer. The server's log has the cause.");
  });
  return async (request, peer) =>
    app.fetch(request, { address: clientAddress(services.environment, request, peer) });
}

async function answer(services: Services, route: Route, c: Context<Bindings>): Promise<Response> {
  const read = async (): Promise<OpenCall> => {
    const usual = route.open ? maxBodyMegabytes.open : maxBodyMegabytes.signedIn;
    const body = await readBody(c.req.raw, route.maxMegabytes ?? usual);
    return {
      services,
      request: c.req.raw,
      address: c.env.address,
      id: c.req.param("id") ?? "",
      query: c.req.query(),
      body,
    };
  };
  let result: unknown;
  if (route.open) {
    requireOwnOrigin(services, c.req.raw);
    result = await route.handle(await read());
  } else {
    const actor = await authenticate(services, c.req.raw);
    if (route.grantsAccess && bearerKey(c.req.raw.headers) !== null)
      throw new Refusal(403, `An API key cannot ${route.grantsAccess}. Sign in, and do it under Settings.`);
    result = await route.handle({ ...(await read()), actor });
  }
  if (result instanceof Response) return result;
  return result === undefined ? c.body(null, 204) : Response.json(result, { status: route.status ?? 200 });
}

async function authenticate(services: Services, request: Request): Promise<Actor> {
  const hasKey = bearerKey(request.headers) !== null;
  const actor = await identify(services, request.headers);
  if (!actor) {
    throw new Refusal(
      401,
      hasKey
        ? "That API key is unknown or revoked."
        : 'Sign in, or send an API key as "Authorization: Bearer KEY".',
    );
  }
  if (!hasKey) requireOwnOrigin(services, request);
  // Tabs share a cookie, so one that was left open would act under the name of whoever signed in next.
  if ((request.headers.get("x-crosscheck-user") ?? actor.id) !== actor.id)
    throw new Refusal(403, "Someone else has signed in since this page was opened. Reload it.");
  return actor;
}

/** A browser sends its cookies for pages on other ports of this host too, so a change must name its origin. */
function requireOwnOrigin({ environment }: Services, request: Request): void {
  if (request.method === "GET" || request.method === "HEAD" || isOwnOrigin(request, environment.publicUrl))
    return;
  throw new Refusal(
    403,
    "This request did not come from Crosscheck's own pages. Behind a proxy, set CROSSCHECK_PUBLIC_URL to the address in the browser.",
  );
}
