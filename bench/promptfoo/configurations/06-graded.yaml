prompts: ["{{query}}"]
providers: [openai:gpt-4o-mini]
defaultTest:
  options: { provider: "openai:gpt-4.1" }
  vars: { query: What is the capital of France?, context: Paris is in France. }
tests:
  - assert: [{ type: llm-rubric, value: "Answers {{query}}" }]
  - assert: [{ type: not-llm-rubric, value: Is polite }]
  - assert: [{ type: llm-rubric, value: Is polite, threshold: 0.95 }]
  - assert:
      [{ type: factuality, value: The capital is Paris., provider: "anthropic:messages:claude-haiku-4-5" }]
  - assert: [{ type: context-faithfulness, threshold: 0.8 }]
  - vars: { query: What is the capital of Australia? }
    assert: [{ type: factuality, value: The capital is Canberra. }]
  - vars: { query: What is the capital of Australia? }
    assert: [{ type: not-factuality, value: It is Canberra. }, { type: not-context-faithfulness }]
  - vars: { query: Plan a trip as JSON }
    assert: [{ type: context-faithfulness, contextTransform: JSON.parse(output).sources }]
