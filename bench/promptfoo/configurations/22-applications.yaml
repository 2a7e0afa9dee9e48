version: 1
prompts: ["What is the capital of {{land}}?"]
providers:
  - id: http
    config:
      url: "{{env.WORLD}}/app/invalid"
      method: POST
      body: { q: "{{prompt}}" }
      validateStatus: status < 500
      transformResponse: "({ output: json.data.answer, cost: 0.001 })"
  - file://code/priced.mjs
  - echo
defaultTest:
  vars: { country: " France " }
  options: { transformVars: "{ land: vars.country.trim() }", timeout: 5 }
tests:
  - assert:
      - type: assert-set
        assert: [{ type: contains, value: France }, { type: contains, value: Paris }]
  - assert: [{ type: cost, threshold: 0.01 }]
  - assert: [{ type: not-cost, threshold: 0.01 }]
  - assert: [{ type: latency, threshold: 600000 }]
  - assert: [{ type: not-latency, threshold: 600000 }]
  - assert: [{ type: similar, value: Paris is the capital of France., threshold: 0.99 }]
  - assert: [{ type: not-similar, value: Paris is the capital of France., threshold: 0.99 }]
