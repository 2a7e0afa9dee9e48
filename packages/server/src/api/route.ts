import type { z } from "zod";
import type { Actor } from "../platform/actor";
import type { Services } from "../platform/services";

export interface OpenCall {
  services: Services;
  request: Request;
  /** The client's network address. */
  address: string;
  /** The path's `:id`. */
  id: string;
  query: Record<string, string>;
  /** The parsed JSON. An empty object when nothing was sent. */
  body: unknown;
}

interface Described {
  method: "GET" | "POST" | "PUT" | "DELETE";
  path: string;
  summary?: string;
  /** Operations validate their own input. These schemas only describe it. */
  body?: z.ZodType;
  query?: z.ZodObject;
  response?: z.ZodType;
  /** The type of a response that is not JSON. */
  media?: string;
  idempotent?: boolean;
  /** For a body that may be larger than others. */
  maxMegabytes?: number;
  /** What it does, where that would outlast a leaked key's revoking. It completes "An API key cannot …". */
  grantsAccess?: string;
  status?: 200 | 201 | 202;
}

/** A handler returns JSON, a whole `Response`, or nothing for 204. */
export type Route = Described &
  (
    | { open: true; handle(call: OpenCall): unknown }
    | { open?: false; handle(call: OpenCall & { actor: Actor }): unknown }
  );

/** A route for the dashboard's own pages. It may change in any release, and is in no document. */
export function internalRoute(
  method: Route["method"],
  path: string,
  handle: (call: OpenCall & { actor: Actor }) => unknown,
): Route {
  return { method, path: `/api/internal/${path}`, handle };
}

/** The same route, for a signed-in person only. */
export function notByKey(grantsAccess: string, route: Route): Route {
  return { ...route, grantsAccess };
}

/** An internal route for someone who is not signed in. */
export function entryRoute(path: string, handle: (call: OpenCall) => unknown): Route {
  return { method: "POST", path: `/api/internal/${path}`, open: true, handle };
}
