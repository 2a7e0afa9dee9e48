import type { Dispatcher, RequestInit as UndiciInit, Response as UndiciResponse } from "undici";
import { isLocalUrl, needsProxy } from "../is-local-url";
import { loadUndici } from "../load-undici";
import { retryAfterMs } from "../retry-after";
import { parseJson, WireError } from "../wire-error";
import { readErrorBody } from "./read-error-body";

/** The way to an endpoint, for one piece of work. */
export interface Connection {
  /** For either SDK's constructor. */
  clientOptions: {
    baseURL: string;
    apiKey: string;
    fetch: typeof fetch;
    maxRetries: 0;
    timeout: number;
    logLevel: "off";
  };
  /** For a route that no SDK knows. */
  getJson(url: string): Promise<unknown>;
  postJson(url: string, body: object): Promise<unknown>;
  /** What made a request fail. The SDKs wrap that, and drop it when its words sound like a time-out. */
  failure(): unknown;
}

/** A local server is silent while a call queues and a model loads. A hosted one that is silent this long is gone. */
const hostedSilenceMs = 600_000;
const longestTimer = 2 ** 31 - 1;
const errorBodyBytes = 64_000;
const dispatchers: { local?: Dispatcher; hosted?: Dispatcher } = {};

export async function dispatcherFor(url: string): Promise<Dispatcher> {
  const { Agent, EnvHttpProxyAgent } = await loadUndici();
  const place = isLocalUrl(url) ? "local" : "hosted";
  const silence = place === "local" ? 0 : hostedSilenceMs;
  const Kind = needsProxy(url) ? EnvHttpProxyAgent : Agent;
  dispatchers[place] ??= new Kind({ headersTimeout: silence, bodyTimeout: silence });
  return dispatchers[place];
}

async function send(url: string, init: UndiciInit): Promise<UndiciResponse> {
  const { fetch } = await loadUndici();
  // A redirect would carry the key to an address that nobody set up.
  const response = await fetch(url, { ...init, redirect: "manual", dispatcher: await dispatcherFor(url) });
  if (response.ok) return response;
  const text = await startOf(response);
  const { message, codes } = readErrorBody(parseJson(text) ?? (/^\s*</.test(text) ? "" : text));
  throw new WireError("status", message || response.statusText || `status ${response.status}`, {
    status: response.status,
    codes,
    retryAfterMs: retryAfterMs(response.headers, text),
  });
}

async function startOf({ body }: UndiciResponse): Promise<string> {
  let bytes = Buffer.alloc(0);
  try {
    for await (const chunk of body ?? []) {
      bytes = Buffer.concat([bytes, chunk]);
      if (bytes.length > errorBodyBytes) break;
    }
  } catch {
    // The status says enough.
  }
  return bytes.toString();
}

/**
 * The SDKs take keys, organisations and whole headers from the environment, whatever server they are
 * pointed at. So they are given no key, and none of their headers is sent: only `own` are.
 */
export function openConnection(
  baseURL: string,
  own: Record<string, string>,
  signal: AbortSignal,
): Connection {
  const headers = { ...own, accept: "application/json", "user-agent": "crosscheck" };
  const json = { ...headers, "content-type": "application/json" };
  let failure: unknown;
  async function guardedFetch(url: string, { method, body }: UndiciInit): Promise<UndiciResponse | Response> {
    try {
      if (!body) return await send(url, { method, headers, signal });
      return await asEventStream(await send(url, { method, body, headers: json, signal }));
    } catch (error) {
      failure = error;
      throw error;
    }
  }
  return {
    clientOptions: {
      baseURL,
      apiKey: "unused",
      fetch: guardedFetch as unknown as typeof fetch,
      maxRetries: 0,
      timeout: longestTimer,
      logLevel: "off",
    },
    getJson: async (url) => (await send(url, { headers, signal })).json(),
    postJson: async (url, body) =>
      parseJson(
        await (await send(url, { method: "POST", body: JSON.stringify(body), headers: json, signal })).text(),
      ),
    failure: () => failure,
  };
}

/** Some servers answer a request for a stream with one object: the whole reply, or an error with status 200. */
async function asEventStream(response: UndiciResponse): Promise<UndiciResponse | Response> {
  const type = response.headers.get("content-type") ?? "";
  if (!/json|html/.test(type)) return response;
  const text = await response.text();
  if (/^\s*(?:data|event)?:/.test(text)) return new Response(text);
  const whole = parseJson(text);
  if (whole === undefined) throw new WireError("unreadable", text);
  return new Response(`event: message_start\ndata: ${JSON.stringify(whole)}\n\n`);
}
