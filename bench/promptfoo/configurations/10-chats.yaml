prompts:
  - file://prompts/chat.json
  - file://prompts/chat.yaml
  - { id: "file://prompts/history.j2", label: history }
providers: [openai:gpt-4o-mini, echo]
defaultTest:
  assert: [{ type: contains, value: '"role": "system"' }]
tests:
  - vars: { tone: dry, question: "Say \"hi\"\non two lines", history: [] }
  - vars:
      tone: warm
      question: What is the capital of France?
      history: [{ role: user, content: Hello }, { role: assistant, content: Hi there }]
    options: { disableDefaultAsserts: true }
    assert: [{ type: contains, value: Paris }]
