import type { IncomingMessage, ServerResponse } from "node:http";
import { finished } from "node:stream/promises";
import { InputError } from "@crosscheck/core/input-error";
import { suspend } from "@crosscheck/core/ledger/call-context";
import { diskIsFull } from "../platform/disk-watch";
import { rateLimiter } from "../platform/rate-limit";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { identifySender } from "../team/identify-sender";
import { answerPassage } from "./answer-passage";
import { finishReply } from "./client";
import { findDestination, readPassage } from "./read-passage";
import { refuse } from "./refuse";
import { relay } from "./relay";

export interface Gateway {
  /** Answers a request under /gateway/. It works on Node's own streams, which spare it a copy of every chunk. */
  answer(request: IncomingMessage, response: ServerResponse): Promise<void>;
  /** Takes no new call, and gives those under way `patience` milliseconds to end. */
  close(patience: number): Promise<void>;
}

export function createGateway(
  services: Services,
  { requestsPerMinute }: { requestsPerMinute?: number } = {},
): Gateway {
  const countRequest = rateLimiter(requestsPerMinute);
  const underWay = new Map<Promise<unknown>, () => void>();
  let isClosing = false;

  async function pass(
    request: IncomingMessage,
    response: ServerResponse,
    signal: AbortSignal,
  ): Promise<void> {
    if (isClosing) throw new Refusal(503, "Crosscheck is shutting down.", 1);
    const sender = await identifySender(services, (name) => request.headers[name]?.toString());
    await countRequest(sender.keyId);
    const { endpoint, path, format } = await findDestination(services, request);
    if (format)
      return answerPassage(
        services,
        await readPassage(request, sender, { endpoint, path, format }),
        response,
        signal,
      );
    finishReply(
      response,
      await relay(endpoint, { path, headers: request.headers }, { signal, framing: "whole" }),
    );
  }

  async function explain(error: unknown): Promise<Refusal> {
    if (error instanceof Refusal) return error;
    if (error instanceof InputError) return new Refusal(400, error.message);
    services.onError(error);
    if (await services.disk.isFull()) return new Refusal(503, diskIsFull);
    return new Refusal(503, "Crosscheck cannot book calls now. The server's log has the cause.");
  }

  return {
    async answer(request, response) {
      const stop = new AbortController();
      response
        .setHeader("cache-control", "no-store")
        .once("close", () => response.writableEnded || stop.abort());
      const answered = pass(request, response, stop.signal).catch(async (error) => {
        if (response.destroyed) return;
        const refusal = await explain(error);
        if (response.headersSent) response.destroy();
        else refuse(request, response, refusal);
      });
      const done = Promise.allSettled([answered, finished(response)]);
      underWay.set(done, () => {
        stop.abort(suspend);
        response.destroy();
      });
      await done;
      underWay.delete(done);
      await answered;
    },
    async close(patience) {
      isClosing = true;
      const late = setTimeout(() => {
        for (const cut of underWay.values()) cut();
      }, patience);
      await Promise.all(underWay.keys());
      clearTimeout(late);
    },
  };
}
