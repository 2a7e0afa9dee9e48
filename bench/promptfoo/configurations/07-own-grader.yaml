prompts: ["What is the capital of {{country}}?"]
providers: [openai:gpt-4o-mini]
defaultTest:
  assert:
    - { type: llm-rubric, value: Names the right city, provider: "openai:gpt-4o-mini" }
tests:
  - vars: { country: [France, Australia] }
