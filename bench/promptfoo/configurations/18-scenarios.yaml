prompts: ["Say {{word}} in {{language}}"]
providers: [ollama:llama3.2:3b]
evaluateOptions: { repeat: 2, maxConcurrency: 1 }
scenarios:
  - config:
      - vars: { language: Dutch, wanted: Dutch }
      - vars: { language: Czech, wanted: ahoj }
    tests:
      - vars: { word: hello }
        assert: [{ type: contains, value: "{{wanted}}" }]
