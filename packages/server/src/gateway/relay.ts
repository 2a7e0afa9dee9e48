import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { Fields } from "@crosscheck/core/parse/loose-json";
import type { Endpoint } from "@crosscheck/providers/endpoint";
import { type Framing, readFrames } from "@crosscheck/providers/passthrough/frames";
import {
  type PassedRequest,
  passRequest,
  withoutSecrets,
} from "@crosscheck/providers/passthrough/pass-request";
import { eventOf, isError } from "@crosscheck/providers/passthrough/reply-reader";
import { rootCause } from "@crosscheck/providers/root-cause";
import { WireError, wasRefused } from "@crosscheck/providers/wire-error";
import { Refusal } from "../platform/refusal";
import { type Relayed, sendFrames, startStream } from "./client";

export interface RelayOptions {
  signal: AbortSignal;
  /** Of the reply that was asked for. */
  framing: Framing;
  /** Sees each event of a reply that is no refusal. False keeps it from the client. */
  keeps?(event: Fields): boolean;
  /** Where a stream goes as it comes, and with which further headers. Without it, it is held. */
  onward?: { response: ServerResponse; headers: OutgoingHttpHeaders };
}

/** A provider gave nothing that can be passed on. */
export class NoReply extends Refusal {
  /** It is certain to have done no work. */
  readonly refused: boolean;

  constructor({ name }: Endpoint, what: string, refused: boolean) {
    super(502, `The endpoint ${name} ${what}.`);
    this.refused = refused;
  }
}

const mostHeldBytes = 256 * 2 ** 20;

/** Sends a request on, and reads its reply no faster than the client does. Throws a `NoReply`. */
export async function relay(
  endpoint: Endpoint,
  request: PassedRequest,
  { signal, framing: asked, keeps = () => true, onward }: RelayOptions,
): Promise<Relayed> {
  const { status, headers, body } = await passRequest(endpoint, request, signal).catch((error) => {
    throw new NoReply(
      endpoint,
      `did not answer (${rootCause(error).code ?? "no reason given"})`,
      wasRefused(error),
    );
  });
  const framing = status >= 300 ? "whole" : framingOf(`${headers["content-type"]}`, asked);
  const reply: Relayed = { status, headers, streams: framing !== "whole", frames: [], broken: false };
  const client = reply.streams ? onward : undefined;
  if (client) startStream(client.response, reply, client.headers);
  if (body.readableLength === 0) client?.response.flushHeaders();

  let held = 0;
  async function* limited(): AsyncGenerator<Buffer> {
    for await (const chunk of body) {
      held += chunk.length;
      if (held > mostHeldBytes) throw new WireError("unreadable", "The reply has no end.");
      yield chunk;
    }
  }
  try {
    for await (const frames of readFrames(limited(), framing)) {
      for (const frame of frames) {
        const event = status < 300 ? eventOf(frame) : null;
        if (!event || keeps(event))
          reply.frames.push(withoutSecrets(endpoint, frame, !event || isError(event)));
      }
      if (!client) continue;
      held = 0;
      await sendFrames(client.response, reply.frames.splice(0));
    }
  } catch {
    if (!reply.streams) throw new NoReply(endpoint, "broke off its reply", false);
    reply.broken = true;
  }
  // The client would follow it with its key.
  if (status >= 300 && status < 400)
    throw new NoReply(
      endpoint,
      "answered with a redirect, which is never followed. Correct its address",
      true,
    );
  return reply;
}

function framingOf(contentType: string, asked: Framing): Framing {
  if (contentType.includes("event-stream")) return "events";
  return contentType.includes("ndjson") ? "lines" : asked;
}
