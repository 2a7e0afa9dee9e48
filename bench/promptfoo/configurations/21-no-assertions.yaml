prompts: ["List 5 {{things}}"]
providers: [openai:gpt-4o-mini]
tests:
  - vars: { things: [birds, weapons] }
