import { once } from "node:events";
import { createServer, type RequestListener, type Server, type ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "@crosscheck/core/input-error";
import type { Environment } from "@crosscheck/server/platform/environment";

export interface Listener {
  server: Server;
  /** Until this is called, requests are told that the server is starting. */
  serve(handler: RequestListener): void;
  /** Requests under way get a part of `patience` to end, and at least until `drained`. Streams of events never would, and are cut. */
  close(patience: number, drained?: Promise<void>): Promise<void>;
}

const starting: RequestListener = (request, response) => {
  // Next's router waits for a server that does not answer, but would leave an open page for this text.
  if (request.headers.rsc) return void response.destroy();
  response
    .writeHead(503, {
      "content-type": "text/plain",
      "x-content-type-options": "nosniff",
      "retry-after": "1",
      refresh: "1",
    })
    .end("Crosscheck is starting.\n");
};

const ends = (response: ServerResponse): boolean =>
  !String(response.getHeader("content-type")).startsWith("text/event-stream");

export async function listen({ host, port }: Environment): Promise<Listener> {
  let handle = starting;
  const open = new Set<ServerResponse>();
  const server = createServer((request, response) => {
    open.add(response.once("close", () => open.delete(response)));
    handle(request, response);
  }).listen(port, host);
  // Longer than clients and proxies keep a connection, so that none sends on one that is being closed.
  server.keepAliveTimeout = 75_000;
  await once(server, "listening").catch(({ code, message }: NodeJS.ErrnoException) => {
    if (code === "EADDRINUSE")
      throw new InputError(
        `Port ${port} is taken on ${host}. Stop what is using it, or choose another, such as PORT=${port + 1}.`,
      );
    throw new InputError(`Cannot listen on ${host}, port ${port} (${message}). Check HOST and PORT.`);
  });
  return {
    server,
    serve(handler) {
      handle = handler;
    },
    async close(patience, drained) {
      server.close();
      const deadline = Date.now() + patience / 5;
      await drained;
      while (Date.now() < deadline && [...open].some(ends)) await sleep(20);
      server.closeAllConnections();
    },
  };
}
