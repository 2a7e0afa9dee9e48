prompts: ["What is the capital of France?"]
providers: [openai:gpt-4o-mini]
tests:
  - assert: [{ type: llm-rubric, value: Names a city }]
  - assert: [{ type: similar, value: The capital of France is Paris., threshold: 0.95 }]
  - assert: [{ type: similar, value: [buzz, jumbo] }]
  - assert: [{ type: not-similar, value: buzz, provider: "openai:embedding:text-embedding-3-small" }]
