import type { IncomingHttpHeaders } from "node:http";
import { pipeline, type Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { type Endpoint, secretsOf } from "../endpoint";
import { hideKey } from "../hide-key";
import { ollamaHostOf } from "../ollama/ollama-host";
import { dispatcherFor } from "../sdk/connection";
import { type Bytes, utf8Of } from "./frames";

export interface PassedRequest {
  /** One of `passedRoutes`, with any query. */
  path: string;
  headers: IncomingHttpHeaders;
  /** Without one it is a GET. */
  body?: Bytes;
}

export interface PassedReply {
  status: number;
  headers: IncomingHttpHeaders;
  body: Readable;
}

const withheld = [
  // The connection's own, and the body's
  /^(?:host|connection|keep-alive|te|trailer|transfer-encoding|upgrade|expect|proxy-.*|content-(?!type).*|accept-encoding)$/,
  // Who the client is. An organisation or project would turn the endpoint's key on another account.
  /^(?:authorization|cookie|origin|referer|openai-(?:organization|project)|x-crosscheck-.*)$|api-?key$/,
  // What proxies in front of this server add
  /^(?:via|forwarded|x-forwarded-.*|x-real-ip|x-auth-request-.*|x-amzn-oidc-.*|x-goog-iap-.*|cf-(?!aig-).*|cdn-loop)$/,
  // What makes some servers take another route
  /method-override$|^x-(?:http-method|original-ur[il]|rewrite-url)$/,
];

/** What a provider says of a call. Its cookies and its policies would apply to this server's own pages. */
const returned = /^(?:content-type$|retry-after|cf-ray$|openai-|anthropic-|x-)|rate-?limit|request-?id/;
const notReturned = /^x-(?:crosscheck-|accel-|sendfile|frame-options|content-type-options)/;

const decoders: Record<string, () => Transform> = {
  gzip: createUnzip,
  deflate: createUnzip,
  br: createBrotliDecompress,
};

/** Sends one request with the endpoint's credentials in the place of the client's. It follows no redirect. */
export async function passRequest(
  endpoint: Endpoint,
  { path, headers, body }: PassedRequest,
  signal: AbortSignal,
): Promise<PassedReply> {
  const { origin, pathname } = new URL(endpoint.url);
  const kept = Object.entries(headers).filter(
    ([name, value]) => !withheld.some((names) => names.test(name)) && !/\bcck_/.test(`${value}`),
  );
  const reply = await (await dispatcherFor(endpoint.url)).request({
    origin,
    // The address of an OpenAI-compatible endpoint ends in its own name for /v1.
    path: pathname.replace(/\/$/, "") + (endpoint.kind === "openai" ? path.slice("/v1".length) : path),
    method: body === undefined ? "GET" : "POST",
    headers: {
      ...Object.fromEntries(kept),
      "accept-encoding": "identity",
      ...credentialsOf(endpoint),
      ...endpoint.headers,
    },
    body: body === undefined ? undefined : Buffer.from(body, "latin1"),
    signal,
  });
  const secrets = secretsOf(endpoint).filter(({ length }) => length >= 8);
  const told = Object.entries(reply.headers).filter(
    ([name, value]) =>
      returned.test(name) &&
      !notReturned.test(name) &&
      !endpoint.headers?.[name] &&
      !secrets.some((secret) => `${value}`.includes(secret)),
  );
  const decoder = decoders[`${reply.headers["content-encoding"]}`];
  return {
    status: reply.statusCode,
    headers: Object.fromEntries(told),
    body: decoder ? pipeline(reply.body, decoder(), () => {}) : reply.body,
  };
}

function credentialsOf(endpoint: Endpoint): Record<string, string> {
  const { kind, apiKey } = endpoint;
  if (apiKey === null) return {};
  if (kind === "anthropic") return { "x-api-key": apiKey };
  return { authorization: (kind === "ollama" && ollamaHostOf(endpoint).authorization) || `Bearer ${apiKey}` };
}

/** No answer holds a key of this length by chance. */
const unmistakable = 16;

/**
 * An error loses every trace of the endpoint's secrets. Any other frame loses only the whole key, since a
 * header's value may be a word that a model says too.
 */
export function withoutSecrets(endpoint: Endpoint, frame: Bytes, isError: boolean): Bytes {
  const { apiKey } = endpoint;
  if (!isError) return apiKey && apiKey.length >= unmistakable ? frame.replaceAll(apiKey, "[key]") : frame;
  const text = utf8Of(frame);
  const hidden = secretsOf(endpoint).reduce(hideKey, text);
  return hidden === text ? frame : Buffer.from(hidden).toString("latin1");
}
