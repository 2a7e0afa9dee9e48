# yaml-language-server: $schema=https://promptfoo.dev/config-schema.json
description: Geography quiz
prompts:
  - "What is the capital of {{country}}?"
  - "Name a river in {{ country }}."
providers: [openai:gpt-4o-mini]
sharing: false
tests:
  - vars: { country: France }
    assert:
      - { type: contains, value: Paris }
      - { type: not-icontains, value: sydney }
  - vars: { country: Australia }
    assert:
      - { type: icontains-any, value: [canberra, "{{country}}"] }
  - vars: { country: France }
    assert:
      - { type: contains-all, value: 'Paris, "capital of"' }
      - { type: not-contains-any, value: [London, 42] }
  - vars: { country: France }
    assert:
      - { type: not-icontains-all, value: [paris, france] }
