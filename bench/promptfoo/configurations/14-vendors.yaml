prompts: [file://prompts/chat.json]
providers:
  - anthropic:messages:claude-haiku-4-5
  - { id: "anthropic:claude-sonnet-4-5", config: { temperature: 0.5, max_tokens: 300, top_k: 5 } }
  - { id: "ollama:chat:llama3.2:3b", config: { temperature: 0.1, num_predict: 64, seed: 3 } }
  - { id: "google:gemini-scripted", config: { temperature: 0.3, maxOutputTokens: 100 } }
  - { id: "openai:responses:gpt-4.1", config: { max_output_tokens: 500 } }
  - { id: "openai:chat:o4-mini", config: { reasoning_effort: low } }
  - id: openai:chat:local-model
    label: local
    config:
      apiBaseUrl: "{{env.WORLD}}/other/v1"
      apiKey: key-of-the-file
      headers: { X-Team: search }
  - { id: "openrouter:qwen/qwen3-32b", config: { apiBaseUrl: "{{env.WORLD}}/v1", apiKeyEnvar: APP_TOKEN } }
defaultTest:
  assert: [{ type: contains, value: Paris }]
tests:
  - vars: { tone: dry, question: [What is the capital of France?, Hello] }
