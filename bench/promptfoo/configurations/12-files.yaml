prompts:
  - file://prompts/summary-*.md
  - { raw: "Shorten: {{text}}", label: inline }
providers: file://data/providers.yaml
defaultTest: file://data/default.yaml
tests:
  - file://data/tests.yaml
  - file://data/tests.json
  - file://data/tests.jsonl
