import { ModelError } from "@crosscheck/core/models/model-error";
import type { Provider } from "./provider";

/** The provider with its key taken out of everything that it says of a failure. */
export function withoutKey(provider: Provider, key: string): Provider {
  function rethrow(error: unknown): never {
    if (!(error instanceof ModelError)) throw error;
    // The cause holds the provider's words unfiltered, and a log would print it.
    const { kind, message, retryable, retryAfterMs, refused, usage, rawUsage } = error;
    throw new ModelError(kind, hideKey(message, key), { retryable, retryAfterMs, refused, usage, rawUsage });
  }
  async function* guarded<Piece, End>(stream: AsyncGenerator<Piece, End>): AsyncGenerator<Piece, End> {
    try {
      return yield* stream;
    } catch (error) {
      rethrow(error);
    }
  }
  const { pull } = provider;
  return {
    async open(name, signal, use) {
      const model = await provider.open(name, signal, use).catch(rethrow);
      return { ...model, chat: (request, callSignal) => guarded(model.chat(request, callSignal)) };
    },
    list: (signal) => provider.list(signal).catch(rethrow),
    async health(signal) {
      const health = await provider.health(signal);
      return { ...health, problem: health.problem && hideKey(health.problem, key) };
    },
    pull: pull && ((name, signal) => guarded(pull(name, signal))),
  };
}

const hidden = "[key]";
/** A stretch of a key this long gives something away, and does not turn up by chance. */
const stretch = 8;
/** What local servers' manuals tell people to enter. Hiding these words would garble messages. */
const placeholders = /^(?:ollama|lm-?studio|vllm|empty|none|local|key|a)$/i;
/** As OpenAI quotes a wrong key: sk-proj-********wxyz. */
const masked = /[\w-]{0,40}\*{4,}(\w{2,8})\b/g;

/** The text without the key, whole or in part, as it is or encoded. Providers quote keys in their errors. */
export function hideKey(text: string, key: string): string {
  if (placeholders.test(key)) return text;
  if (key.length < stretch) {
    const escaped = key.replace(/\W/g, "\\$&");
    return text.replace(new RegExp(`(?<![\\w./-])${escaped}(?![\\w/-])`, "g"), hidden);
  }
  const forms = [key, encodeURIComponent(key), Buffer.from(key).toString("base64")];
  const unmasked = text.replace(masked, (whole, end: string) => (key.endsWith(end) ? hidden : whole));
  let result = "";
  let coveredTo = -1;
  for (let at = 0; at < unmasked.length; at++) {
    const window = unmasked.slice(at, at + stretch);
    if (window.length === stretch && forms.some((form) => form.includes(window))) {
      if (at > coveredTo) result += hidden;
      coveredTo = at + stretch;
    }
    if (at >= coveredTo) result += unmasked[at];
  }
  return result;
}
