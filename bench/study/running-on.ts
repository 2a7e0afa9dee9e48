import type { Model } from "@crosscheck/core/models/model";

/** The part of a stopped call that its run never saw. */
export interface Rest {
  seconds: number;
  characters: number;
}

/**
 * The model, but a call that is stopped goes on to its own end before the run continues. A second run without
 * stopping would be no comparison: even with one seed, Ollama's prompt cache makes it write something else.
 */
export function runningOn(model: Model, onRest: (rest: Rest) => void): Model {
  return {
    ...model,
    async *chat(request) {
      const stream = model.chat(request, new AbortController().signal);
      let next = await stream.next();
      try {
        for (; !next.done; next = await stream.next()) yield next.value;
        return next.value;
      } finally {
        const began = performance.now();
        let characters = 0;
        for await (const { text } of stream) characters += text.length;
        if (characters > 0) onRest({ seconds: (performance.now() - began) / 1000, characters });
      }
    },
  };
}
