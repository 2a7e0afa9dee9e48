prompts: ["{{ask}}"]
providers: [openai:gpt-4o-mini]
assertionTemplates:
  paris: { type: contains, value: Paris, weight: 3, metric: accuracy }
  lyon: { type: contains, value: Lyon, metric: accuracy }
defaultTest:
  vars: { ask: What is the capital of France? }
  assert: [{ type: latency, threshold: 60000, weight: 0 }]
tests:
  - threshold: 0.7
    assert: &both
      - $ref: "#/assertionTemplates/paris"
      - $ref: "#/assertionTemplates/lyon"
  - { threshold: 0.8, assert: *both }
  - { assert: *both }
  - assert: [{ type: contains, value: Lyon, weight: 0 }, { type: cost, threshold: 0.01 }]
  - assert: [{ type: cost, threshold: 0.0001 }]
  - assert: [{ type: not-cost, threshold: 0.0001 }]
  - assert: [{ type: not-latency, threshold: 60000 }]
