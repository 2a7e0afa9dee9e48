prompts: file://prompts/quiz.txt
providers: [openai:gpt-4o-mini]
tests: file://data/quiz.csv
