import { type ChatDelta, type ChatReply, unknownUsage } from "../models/model";
import type { TextEvent } from "./call-events";

export type Said = Record<ChatDelta["channel"], string>;

/** Why a reply that has come this far is not worth its rest, as a clause: "it kept repeating itself". */
export type Watch = (said: Said) => string | null;

/** A shorter reply is over soon, and then its usage is known. */
const firstLook = 1000;

/** Each look reads the whole reply, so only looks that grow by a factor keep the work linear in all. */
const growth = 1.25;

/** Passes a reply's pieces on and returns it, whole or as far as `watch` let it come. `abort` ends its request. */
export async function* readStream(
  stream: AsyncGenerator<ChatDelta, ChatReply>,
  call: number,
  abort: () => void,
  watch?: Watch,
): AsyncGenerator<TextEvent, ChatReply> {
  const said: Said = { text: "", thinking: "" };
  let nextLook = firstLook;
  for (;;) {
    const next = await stream.next();
    if (next.done) return next.value;
    // Only another piece shows that the model is still writing, so a reply that comes at once is never cut.
    const isDue = said.text.length >= nextLook;
    const stopReason = isDue ? watch?.(said) : null;
    if (isDue) nextLook = said.text.length * growth;
    if (stopReason) {
      abort();
      // An adapter that is closed may throw the reason for the abort.
      await stream.return(undefined as never).catch(() => {});
      return { ...said, toolCalls: [], stop: "runaway", stopReason, usage: unknownUsage, rawUsage: null };
    }
    if (watch) said[next.value.channel] += next.value.text;
    yield { type: "text", call, ...next.value };
  }
}
