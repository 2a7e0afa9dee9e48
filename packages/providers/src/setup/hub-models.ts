import type { ModelRecipe } from "../ollama/create-model";

// Ollama does not read the Jinja template in a model's repository, so each is restated as a Go template.

const turnsEnd = "<|im_start|>assistant\n";

const chatMlStops: string[] = ["<|im_end|>", "<|im_start|>"];

export const chatMlTemplate: string = `{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}${turnsEnd}`;

/** The wording is the one that Qwen2.5 was trained on. Ollama learns the `<tool_call>` tag from the history part. */
export const qwenTemplate: string = `<|im_start|>system
{{ .System }}{{ if .Tools }}

# Tools

You may call one or more functions to assist with the user query.

You are provided with function signatures within <tools></tools> XML tags:
<tools>{{ range .Tools }}
{{ json . }}{{ end }}
</tools>

For each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:
<tool_call>
{"name": <function-name>, "arguments": <args-json-object>}
</tool_call>{{ end }}<|im_end|>
{{ range .Messages }}{{ if eq .Role "user" }}<|im_start|>user
{{ .Content }}<|im_end|>
{{ else if eq .Role "assistant" }}<|im_start|>assistant
{{ .Content }}{{ if .ToolCalls }}{{ range .ToolCalls }}<tool_call>
{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}
</tool_call>{{ end }}{{ end }}<|im_end|>
{{ else if eq .Role "tool" }}<|im_start|>user
<tool_response>
{{ .Content }}
</tool_response><|im_end|>
{{ end }}{{ end }}${turnsEnd}`;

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
