import type { ModelRecipe } from "../ollama/create-model";
import { chatMlStops, chatMlTemplate, qwenTemplate } from "./chat-templates";

export interface ModelChoice {
  id: string;
  /** Who trained it. Ollama's architecture would not tell: SmolLM's is "llama". */
  family: string;
}

export interface HubModel extends ModelChoice {
  /** On Hugging Face. */
  repository: string;
  /** In Ollama, once imported. */
  name: string;
  recipe: ModelRecipe;
}

const qwen: ModelRecipe = {
  template: qwenTemplate,
  system: "You are Qwen, created by Alibaba Cloud. You are a helpful assistant.",
  parameters: { stop: chatMlStops, temperature: 0.7, top_p: 0.8, top_k: 20 },
};

const smolLm: ModelRecipe = {
  template: chatMlTemplate,
  system: "You are a helpful AI assistant named SmolLM, trained by Hugging Face",
  parameters: { stop: chatMlStops, temperature: 0.2, top_p: 0.9 },
};

function hubModel(repository: string, family: string, recipe: ModelRecipe): HubModel {
  const name = repository.replace(/^.*\//, "").toLowerCase();
  return { id: `ollama/${name}`, repository, name, family, recipe };
}

/** The fallback for a network that blocks Ollama's registry, most capable first. */
export const hubModels: HubModel[] = [
  hubModel("Qwen/Qwen2.5-1.5B-Instruct", "Qwen", qwen),
  hubModel("HuggingFaceTB/SmolLM2-1.7B-Instruct", "SmolLM", smolLm),
  hubModel("Qwen/Qwen2.5-0.5B-Instruct", "Qwen", qwen),
  hubModel("HuggingFaceTB/SmolLM2-360M-Instruct", "SmolLM", smolLm),
  hubModel("HuggingFaceTB/SmolLM2-135M-Instruct", "SmolLM", smolLm),
];
