prompts: ["Plan a trip as JSON"]
providers:
  - openai:gpt-4o-mini
  - { id: "openai:gpt-4o", label: moved, transform: "output.replace('Oslo', 'Bergen')" }
tests:
  - options: { transform: JSON.parse(output).city }
    assert: [{ type: equals, value: Oslo }]
  - options: { transform: JSON.parse(output) }
    assert:
      - { type: javascript, value: output.days === 3 }
      - { type: equals, value: BERGEN, transform: output.city.toUpperCase() }
  - assert: [{ type: starts-with, value: Os, transform: "file://code/checks.cjs:city" }]
