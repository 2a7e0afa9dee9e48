import type { ProducerSettings } from "@crosscheck/core/models/producer-settings";

export interface Sampling {
  seed?: number;
  top_p?: number;
  top_k?: number;
  stop?: string[];
  frequency_penalty?: number;
  presence_penalty?: number;
}

/** Under the names that Chat Completions and Ollama share. */
export function samplingFields(settings: ProducerSettings): Sampling {
  const { seed, topP, topK, stop, frequencyPenalty, presencePenalty } = settings;
  return {
    seed,
    top_p: topP,
    top_k: topK,
    stop,
    frequency_penalty: frequencyPenalty,
    presence_penalty: presencePenalty,
  };
}
