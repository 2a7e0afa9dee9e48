prompts: ["{{ask}}"]
providers:
  - id: openai:gpt-4o-mini
    label: schema
    config:
      response_format:
        type: json_schema
        json_schema: { name: trip, schema: { type: object, properties: { city: { type: string } } } }
  - id: openai:gpt-4o
    label: tools
    config:
      tools:
        - type: function
          function: { name: weather, description: The forecast, parameters: { type: object } }
tests:
  - vars: { ask: Plan a trip as JSON }
    assert: [{ type: javascript, value: "output.city === 'Oslo'" }]
  - vars: { ask: Do I need an umbrella? }
    assert: [{ type: javascript, value: "output[0].function?.name === 'weather'" }]
