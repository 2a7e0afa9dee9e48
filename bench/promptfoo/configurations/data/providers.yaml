- openai:gpt-4o-mini:
    config: { temperature: 0.2 }
