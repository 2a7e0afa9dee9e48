import { once } from "node:events";
import type { IncomingHttpHeaders, OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { Bytes } from "@crosscheck/providers/passthrough/frames";

/** A provider's reply, fit to be passed on. */
export interface Relayed {
  status: number;
  headers: IncomingHttpHeaders;
  streams: boolean;
  /** Those that have not been sent on. */
  frames: Bytes[];
  /** The connection broke before its end. */
  broken: boolean;
}

/** A client that reads nothing for this long is gone. */
const stalledMilliseconds = 600_000;

/** Without the last header, nginx would gather the stream. */
export function startStream(
  response: ServerResponse,
  { status, headers }: Relayed,
  own: OutgoingHttpHeaders,
): void {
  response.writeHead(status, { ...headers, ...own, "x-accel-buffering": "no" });
}

/** Resolves when the client can take more, or has left. */
export async function sendFrames(response: ServerResponse, frames: Bytes[]): Promise<void> {
  if (frames.length === 0 || response.destroyed || response.write(frames.join(""), "latin1")) return;
  const stalled = setTimeout(() => response.destroy(), stalledMilliseconds);
  const done = new AbortController();
  await Promise.race(["drain", "close"].map((name) => once(response, name, done))).catch(() => {});
  done.abort();
  clearTimeout(stalled);
}

/** Sends what is left of a reply. A stream that broke breaks for the client too, or it would look whole. */
export function finishReply(response: ServerResponse, reply: Relayed, own: OutgoingHttpHeaders = {}): void {
  const rest = Buffer.from(reply.frames.join(""), "latin1");
  if (!reply.streams)
    response.writeHead(reply.status, { ...reply.headers, ...own, "content-length": rest.length });
  else if (!response.headersSent) startStream(response, reply, own);
  if (reply.broken) response.write(rest, () => response.socket?.destroySoon());
  else response.end(rest);
}
