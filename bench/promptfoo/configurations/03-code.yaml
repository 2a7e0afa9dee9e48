prompts: ["What is the capital of {{country}}?"]
providers: [openai:gpt-4o-mini]
defaultTest:
  vars: { country: France, city: Paris }
tests:
  - assert: [{ type: javascript, value: output.includes(context.vars.city) }]
  - assert: [{ type: not-javascript, value: "output.includes('{{city}}')" }]
  - assert:
      - type: javascript
        value: |
          const words = output.split(" ").length;
          return { pass: words < 4, score: 0, reason: `${words} words` };
  - assert: [{ type: javascript, value: file://code/checks.cjs:short, config: { most: 50 } }]
  - assert: [{ type: python, value: "'Paris' in output" }]
  - assert: [{ type: python, value: file://code/checks.py, threshold: 0.8 }]
