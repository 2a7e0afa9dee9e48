import type { Agent, IncomingMessage, RequestOptions } from "node:http";
import type { Readable } from "node:stream";
import { onAbort } from "../on-abort";
import { retryAfterMs } from "../retry-after";
import { readErrorBody } from "../sdk/read-error-body";
import { errorField, parseJson, WireError } from "../wire-error";
import type { OllamaHost } from "./ollama-host";

/** Ollama's stream of JSON lines, up to the final one. It fails at the first fault, so that no reply lacks a piece. */
export async function* streamLines(body: AsyncIterable<Uint8Array>): AsyncGenerator<object> {
  for await (const lines of linesByChunk(body))
    for (const line of lines.filter((candidate) => candidate.trim() !== "")) {
      const value = parseJson(line);
      if (typeof value !== "object" || value === null) throw new WireError("unreadable", line);
      const error = errorField(value);
      if (error !== null) throw new WireError("error-line", error);
      yield value;
      if (("done" in value && value.done) || ("status" in value && value.status === "success")) return;
    }
  throw new WireError("unfinished", "The stream ended early.");
}

async function* linesByChunk(body: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let rest = "";
  try {
    for await (const chunk of body) {
      // Only the new text is searched, or a long line would be read again for each of its chunks.
      const lines = decoder.decode(chunk, { stream: true }).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      yield lines;
    }
  } catch (cause) {
    throw new WireError("cut", "The connection broke.", { cause });
  }
  yield [rest + decoder.decode()];
}

interface Sending {
  method?: string;
  headers?: Record<string, string>;
  body?: string | Readable;
  signal: AbortSignal;
}

const connectMilliseconds = 10_000;
/** Shorter than servers keep an unused connection, so that no request is sent on one that is being closed. */
const idleMilliseconds = 4000;

const agents = new Map<string, Agent>();

/**
 * One request, by Node's own client: `fetch` costs several times as much, and gives up after 300 s of silence,
 * which a queue, a model's loading and a long prompt can outlast. Any status but 2xx is a `WireError`.
 */
export async function send(host: OllamaHost, url: string, sending: Sending): Promise<IncomingMessage> {
  const { authorization } = host;
  const headers = { ...sending.headers, ...(authorization && { authorization }), ...host.headers };
  const response = await exchange(new URL(url), { method: sending.method, headers }, sending);
  const { statusCode: status = 0, statusMessage = "" } = response;
  if (status >= 200 && status < 300) return response;
  const text = await textOf(response).catch(() => "");
  // A proxy may answer in its own JSON or with a page.
  const said = /^\s*[<{[]/.test(text) ? readErrorBody(parseJson(text)).message : text;
  throw new WireError("status", said || statusMessage, {
    status,
    retryAfterMs: retryAfterMs({ get: (name) => response.headers[name]?.toString() ?? null }),
  });
}

/** A request to a route of Ollama's API: a POST if it has a body. */
export function sendJson(
  host: OllamaHost,
  route: string,
  body: object | null,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  return send(host, `${host.url}/api/${route}`, {
    headers: { "content-type": "application/json", accept: "application/json", "user-agent": "crosscheck" },
    ...(body && { method: "POST", body: JSON.stringify(body) }),
    signal,
  });
}

/** The lines of a streamed reply. Only `signal` closes the connection, so that a finished one is used again. */
export async function* streamJson(
  host: OllamaHost,
  route: string,
  body: object,
  signal: AbortSignal,
): AsyncGenerator<object> {
  const response = await sendJson(host, route, { ...body, stream: true }, signal);
  yield* streamLines(response.iterator({ destroyOnReturn: false }));
}

export async function textOf(response: IncomingMessage): Promise<string> {
  let text = "";
  for await (const piece of response.setEncoding("utf8")) text += piece;
  return text;
}

async function exchange(
  url: URL,
  options: RequestOptions,
  { body, signal }: Sending,
): Promise<IncomingMessage> {
  const client = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
  const agent = agents.get(url.protocol) ?? new client.Agent({ keepAlive: true, timeout: idleMilliseconds });
  agents.set(url.protocol, agent);
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    let response: IncomingMessage | undefined;
    const request = client.request(url, { ...options, agent }, (given) => {
      // Its reader hears of a failure. One that comes when nobody reads must not end the process.
      response = given.on("error", () => {});
      resolve(response);
    });
    request.on("error", reject);
    // A reply that has arrived whole is drained instead, which keeps its connection for the next request.
    request.once(
      "close",
      onAbort(signal, () => (response?.complete ? response.resume() : request.destroy(signal.reason))),
    );
    request.once("socket", (socket) => {
      if (!socket.connecting) return;
      const late = Object.assign(new Error("connecting timed out"), { code: "CONNECT_TIMEOUT" });
      const timer = setTimeout(() => request.destroy(late), connectMilliseconds);
      for (const event of ["connect", "close"]) socket.once(event, () => clearTimeout(timer));
    });
    if (typeof body === "object") body.on("error", (error) => request.destroy(error)).pipe(request);
    else request.end(body);
  });
}
