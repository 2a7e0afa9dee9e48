import { InputError } from "@crosscheck/core/input-error";
import { decodeText } from "@crosscheck/core/parse/decode-text";
import { parseJson } from "@crosscheck/core/parse/parse-json";
import type { Context, Handler, MiddlewareHandler, TypedResponse } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { JSONParsed } from "hono/utils/types";
import type { Actor } from "./actor";
import { Refusal } from "./refusal";
import type { Services } from "./services";

export interface ApiEnv {
  Variables: {
    services: Services;
    /** The client's network address. */
    address: string;
    /** Set on every route but the open ones. */
    actor: Actor;
    maxMegabytes?: number;
  };
}

/** What the client must send as JSON, given the parameters that an operation has for it. */
type Sends<Body extends unknown[]> = Body extends []
  ? object
  : { in: object extends Body[0] ? { json?: Body[0] } : { json: Body[0] } };

type Answer<Result> = [Result] extends [Response]
  ? Result
  : undefined extends Result
    ? TypedResponse<null, 204, "body">
    : TypedResponse<JSONParsed<Result>, 200, "json">;

type OperationHandler<Body extends unknown[], Result> = Handler<
  ApiEnv,
  string,
  Sends<Body>,
  Promise<Answer<Awaited<Result>>>
>;

/**
 * Makes a handler that passes the request's body to `operation`, and answers with its result: as JSON, or 204 for
 * none. The client's types come from the operation's. It validates the body itself, once it has checked the role.
 */
export function handle<Body extends [body?: unknown], Result>(
  operation: (c: Context<ApiEnv>, ...body: Body) => Result,
): OperationHandler<Body, Result> {
  return async (c) => {
    const result = await operation(c as Context<ApiEnv>, ...([await readBody(c)] as unknown[] as Body));
    const empty = result === undefined && c.body(null, 204);
    return (empty || (result instanceof Response ? result : Response.json(result))) as never;
  };
}

/** `handle`, for an operation of the usual form. */
export function call<Body extends [body?: unknown], Result>(
  operation: (services: Services, actor: Actor, ...body: Body) => Result,
): OperationHandler<Body, Result> {
  return handle<Body, Result>((c, ...body) => operation(c.var.services, c.var.actor, ...body));
}

/** `call`, for an operation that also takes the path's `:id`. */
export function callWithId<Body extends [body?: unknown], Result>(
  operation: (services: Services, actor: Actor, id: string, ...body: Body) => Result,
): OperationHandler<Body, Result> {
  return handle<Body, Result>((c, ...body) =>
    operation(c.var.services, c.var.actor, c.req.param("id") ?? "", ...body),
  );
}

/** The last that a request passes sets its limit. */
export function bodyUpTo(megabytes: number): MiddlewareHandler<ApiEnv> {
  return (c, next) => {
    c.set("maxMegabytes", megabytes);
    return next();
  };
}

export function idempotencyKey(c: Context): string | null {
  return c.req.header("idempotency-key") ?? null;
}

/** Too large a body is refused before it has all arrived. */
export async function readBytes(c: Context): Promise<Buffer> {
  const megabytes: number = c.var.maxMegabytes ?? 1;
  const onError = (): never => {
    throw new Refusal(413, `The request is larger than the limit of ${megabytes} MB.`);
  };
  const { url, method, headers, body } = c.req.raw;
  // To count a body of unknown length, bodyLimit copies the request, which fails on Node's adapter's stand-in for one.
  if (body && !headers.has("content-length"))
    c.req.raw = new Request(url, { method, headers, body, duplex: "half" } as RequestInit);
  await bodyLimit({ maxSize: megabytes * 2 ** 20, onError })(c, async () => {});
  return body ? Buffer.from(await c.req.raw.arrayBuffer()) : Buffer.alloc(0);
}

/** The request's JSON whatever type it claims, or an empty object. */
export async function readBody(c: Context): Promise<unknown> {
  const bytes = await readBytes(c);
  const subject = "The request's body";
  try {
    return bytes.length
      ? parseJson(decodeText(bytes, subject, { advice: "Send it as UTF-8." }), subject)
      : {};
  } catch (error) {
    throw error instanceof InputError ? new Refusal(400, error.message) : error;
  }
}
