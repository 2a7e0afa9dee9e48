prompts: ["{{question}}"]
providers: [echo]
tests:
  - { providerOutput: Paris, vars: { question: Capital? }, assert: [{ type: equals, value: Paris }] }
  - { providerOutput: Lyon, assert: [{ type: equals, value: Paris }] }
  - { providerOutput: { city: Oslo }, assert: [{ type: javascript, value: "output.city === 'Oslo'" }] }
