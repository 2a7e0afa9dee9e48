import type { Model } from "@crosscheck/core/models/model";
import { ModelError } from "@crosscheck/core/models/model-error";
import { formatNumber } from "@crosscheck/core/text/format";
import { onAbort } from "./on-abort";

/** A local server says nothing while a call queues, its model loads, the prompt is read or a tool call is written. */
export const defaultSilenceSeconds = 3600;

/** Ends a call whose server has hung, so that no run waits for ever. */
export function limitSilence(model: Model, seconds: number): Model {
  return {
    ...model,
    async *chat(request, signal) {
      signal.throwIfAborted();
      const stop = new AbortController();
      const unlisten = onAbort(signal, () => stop.abort(signal.reason));
      const timer = setTimeout(() => {
        const message = `${model.info.id} was silent for ${formatNumber(seconds)} s, so the call was ended. Check its server, or raise CROSSCHECK_SILENCE_SECONDS.`;
        stop.abort(new ModelError("interrupted", message, { retryable: true }));
      }, seconds * 1000).unref();
      const stream = model.chat(request, stop.signal);
      try {
        for (;;) {
          const next = await stream.next();
          if (next.done) return next.value;
          timer.refresh();
          yield next.value;
        }
      } finally {
        clearTimeout(timer);
        unlisten();
        // Closes the request when the caller has walked away from it.
        await stream.return(undefined as never);
      }
    },
  };
}
