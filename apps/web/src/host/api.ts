import type { Routes } from "@crosscheck/server/api/api";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { type ClientResponse, hc } from "hono/client";
import { pageUser } from "./page-user";

/** Awaits a request of `api` and gives its JSON, or undefined for 204. */
export { parseResponse as send } from "hono/client";

/**
 * The server's routes under /api, typed from its own code. A request that fails throws an error fit to show.
 *
 *     const { id } = await send(api.v1.runs.$post({ json: { task, output } }));
 *     await send(api.internal.items[":id"].claim.$put({ param: { id } }, { init: { signal, keepalive: true } }));
 *     <a href={api.v1.runs[":id"].file.$path({ param: { id }, query: { path } })} download>
 *
 * `InferRequestType` and `InferResponseType` of hono/client name a route's types.
 */
export const api = hc<Routes>("/", {
  fetch: request,
  headers: () => ({ "x-crosscheck-user": pageUser() }),
}).api;

/** Browsers refuse a large request that is to outlive its page. */
const keepaliveCharacters = 5000;

export async function request(path: RequestInfo | URL, init: RequestInit = {}): Promise<Response> {
  const keepalive = init.keepalive && String(init.body).length < keepaliveCharacters;
  const response = await fetch(path, { ...init, keepalive }).catch((error) => {
    throw init.signal?.aborted
      ? error
      : new Error("The server does not answer. Check that Crosscheck is running, then try again.");
  });
  if (response.ok) return response;
  if (response.status === 401 && !String(path).endsWith("/sign-in")) {
    throw new Error(
      "You have been signed out. Sign in again in another tab, then try again here: nothing that you typed is lost.",
    );
  }
  const problem: { detail?: string } = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The server answered ${response.status}.`, { cause: response.status });
}

/** Whether the server refused because of what it holds now, such as somebody else's change. */
export function isConflict(error: unknown): boolean {
  return error instanceof Error && error.cause === 409;
}

export type EventResponse<Update> = ClientResponse<Update, 200, "events">;

/** The events of a POST, which `EventSource` cannot make. */
export async function* eventsOf<Update>(response: Promise<EventResponse<Update>>): AsyncGenerator<Update> {
  const text = (await response).body?.pipeThrough(new TextDecoderStream());
  const reader = text?.pipeThrough(new EventSourceParserStream()).getReader();
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read())
    yield JSON.parse(next.value.data);
}
