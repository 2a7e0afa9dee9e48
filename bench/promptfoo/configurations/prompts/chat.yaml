- role: user
  content: Be {{ tone | upper }}.
- role: assistant
  content: I will.
- role: user
  content: "{{question}}"
