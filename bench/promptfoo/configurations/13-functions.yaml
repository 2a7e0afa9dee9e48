prompts:
  - file://code/prompt.mjs
  - file://code/prompt.py:chat
providers: [openai:gpt-4o-mini]
defaultTest:
  vars: { fact: file://code/fact.cjs }
tests: file://code/prompt.py:tests
