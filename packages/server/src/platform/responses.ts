import { STATUS_CODES } from "node:http";
import contentDisposition from "content-disposition";
import type { Context, TypedResponse } from "hono";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import type { ApiEnv } from "./handlers";

export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string().describe("What happened and what to do."),
});

/** An error as RFC 9457 has it. */
export function problem(status: number, detail: string, headers?: Record<string, string>): Response {
  return new Response(JSON.stringify({ type: "about:blank", title: STATUS_CODES[status], status, detail }), {
    status,
    headers: {
      "content-type": "application/problem+json",
      ...(status === 401 && { "www-authenticate": "Bearer" }),
      ...headers,
    },
  });
}

const keepAliveMilliseconds = 15_000;

/** Server-sent events, one JSON value each. The signal aborts when the client leaves. */
export function eventStream<Update>(
  c: Context<ApiEnv>,
  open: (signal: AbortSignal) => AsyncIterable<Update>,
): Response & TypedResponse<Update, 200, "events"> {
  const left = new AbortController();
  // Opened before the status is sent, so that it can still refuse.
  const updates = open(left.signal);
  c.header("x-accel-buffering", "no");
  return streamSSE(c, async (stream) => {
    stream.onAbort(() => left.abort());
    void stream.write("retry: 1000\n\n");
    // Proxies close a connection that stays silent.
    const keepAlive = setInterval(() => stream.write(":\n\n"), keepAliveMilliseconds).unref();
    try {
      for await (const update of updates) await stream.writeSSE({ data: JSON.stringify(update) });
    } catch (error) {
      c.var.services.onError(error);
    } finally {
      clearInterval(keepAlive);
    }
  }) as Response & TypedResponse<Update, 200, "events">;
}

/** A file that the browser saves and never shows, since a model wrote it. */
export function download(path: string, content: Uint8Array | ReadableStream<Uint8Array>): Response {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const disposition = contentDisposition(name, { fallback: name.replace(/[^\w. -]/g, "_") });
  return new Response(content instanceof ReadableStream ? content : new Uint8Array(content), {
    headers: { "content-type": "application/octet-stream", "content-disposition": disposition },
  });
}
