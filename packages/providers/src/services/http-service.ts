import { InputError } from "@crosscheck/core/input-error";
import { parsed } from "@crosscheck/core/parse/loose-json";
import type { HttpService } from "@crosscheck/core/targets/named-targets";
import { excerpt } from "@crosscheck/core/text/format";
import type { Dispatcher } from "undici";
import { needsProxy } from "../is-local-url";
import { loadUndici } from "../load-undici";
import { retryAfterMs } from "../retry-after";
import { rootCause } from "../root-cause";
import { WireError, wasRefused } from "../wire-error";
import { type Filler, filler, namesIn, unsendable } from "./fill-request";
import { readLimited, readServiceReply } from "./read-reply";
import { type Service, ServiceFailure } from "./service-model";

export interface HttpRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  body?: string;
}

export interface HttpReply {
  status: number;
  headers: Record<string, string>;
  text: string;
}

export const credentialName: RegExp = /auth|key|token|secret|cookie|password|credential/i;

/** Throws an `InputError` for a service that could not be called. */
export function httpService(service: HttpService, secrets: string[] = []): Service {
  const { url, headers: given = {} } = service;
  const [origin = ""] = /^https?:\/\/[^/?#\\]+(?=$|[/?#])/i.exec(url) ?? [];
  if (/[{}]/.test(origin))
    throw new InputError("A variable may stand in the url's path or query, never in its host.");
  if (!URL.canParse(origin)) throw new InputError("The url must be one such as http://127.0.0.1:8000/chat.");
  if (origin.includes("@"))
    throw new InputError("The url may not hold a user name or a password. Use a header.");
  const method = service.method?.toUpperCase() ?? (service.body === undefined ? "GET" : "POST");
  if (method === "GET" && service.body !== undefined) throw new InputError("A GET request can have no body.");
  const takes = namesIn(url, given, service.body);
  if (takes.length === 0)
    throw new InputError(
      'The request holds no {{task}}, {{messages}} or variable. Try the body {"question": "{{task}}"}.',
    );
  const headers = Object.entries(given).map(([name, value]) => [name.toLowerCase(), value] as const);
  const type = new Map(headers).get("content-type") ?? "application/json";
  const body = bodyOf(service.body, type);
  const credentials = headers.flatMap(([name, value]) =>
    credentialName.test(name) ? value.replace(/^(?:Bearer|Basic) +/i, "") : [],
  );
  return {
    takes,
    secrets: [...secrets, ...credentials].filter(Boolean),
    async send(input, signal) {
      if (input.isConversation && !takes.includes("messages"))
        throw unsendable("cannot continue a conversation, since its request holds no {{messages}}");
      const fill = filler(input);
      const request = {
        url: fill.text(url, inUrl),
        method,
        headers: Object.fromEntries([
          ...(body ? [["content-type", type]] : []),
          ...headers.map(([name, value]) => [name, fill.text(value, inHeader)]),
        ]),
        body: body?.(fill),
      };
      return readServiceReply((await sendHttp(request, signal)).text, service);
    },
  };
}

function bodyOf(body: unknown, type: string): ((fill: Filler) => string) | undefined {
  if (body === undefined) return undefined;
  const isForm = /urlencoded/i.test(type);
  if (typeof body === "string" && !/json/i.test(type))
    return (fill) => fill.text(body, isForm ? encodeURIComponent : String);
  const template = parsed(body);
  if (typeof template === "string" && /^\s*(?:\[|\{(?!\{))/.test(template))
    throw new InputError(
      'The body is not valid JSON. Put each placeholder in quotes, as in {"question": "{{task}}"}.',
    );
  return (fill) => {
    const value = fill.json(template);
    return isForm ? String(new URLSearchParams(value as Record<string, string>)) : JSON.stringify(value);
  };
}

function inUrl(value: string): string {
  // No encoding keeps these from leading to another route.
  if (/^\.\.?$/.test(value)) throw unsendable(`cannot be sent "${value}" in its url`);
  return encodeURIComponent(value);
}

function inHeader(value: string): string {
  if (/^[\t -~]*$/.test(value)) return value;
  throw unsendable("cannot be sent that value in a header, which takes one line of ASCII");
}

const dispatchers = new Map<boolean, Dispatcher>();

/** Throws a `ServiceFailure` for a status that it does not accept. A redirect would carry the headers to an address that nobody set up. */
export async function sendHttp(
  { url, ...request }: HttpRequest,
  signal: AbortSignal,
  accepts: (status: number) => unknown = (status) => status < 300,
): Promise<HttpReply> {
  const { fetch, Agent, EnvHttpProxyAgent } = await loadUndici();
  const byProxy = needsProxy(url);
  const dispatcher =
    dispatchers.get(byProxy) ??
    new (byProxy ? EnvHttpProxyAgent : Agent)({ headersTimeout: 0, bodyTimeout: 0 });
  dispatchers.set(byProxy, dispatcher);
  try {
    const { status, headers, body } = await fetch(url, {
      ...request,
      signal,
      dispatcher,
      redirect: "manual",
    });
    const text = await readLimited(body);
    if (await accepts(status)) return { status, headers: Object.fromEntries(headers), text };
    const said =
      status >= 300 && status < 400
        ? ", a redirect, which is not followed"
        : text.trim() && `: ${excerpt(text, 300)}`;
    const wait = retryAfterMs(headers);
    const options = {
      retryable: status >= 500 || status === 408 || status === 429,
      retryAfterMs: wait,
      // A service that broke may have called its model first.
      refused: status < 500 && wasRefused(new WireError("status", "", { status })),
    };
    throw new ServiceFailure(`answered ${status}${said}`, options, wait === null ? "service-failed" : "busy");
  } catch (error) {
    if (error instanceof ServiceFailure) throw error;
    const options = { retryable: true, refused: wasRefused(error) };
    throw new ServiceFailure(`could not be reached (${rootCause(error).message})`, options, "unreachable");
  }
}
