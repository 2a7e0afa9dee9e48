export interface Example {
  title: string;
  case: {
    id: string;
    task: string;
    output: string;
    messages?: Record<string, unknown>[];
    files?: Record<string, string>;
    usage?: { inputTokens: number; outputTokens: number };
  };
}

const agent = {
  task: "Fix the leap-year bug in src/dates.py and run the tests.",
  output: "I fixed the leap-year bug in src/dates.py. All tests pass.",
};

function toolCall(id: string, name: string, input: object, content: string): Record<string, unknown>[] {
  return [
    { role: "assistant", content: [{ type: "tool_use", id, name, input }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: id, content }] },
  ];
}

/** Inputs only. What is found in them comes from the verifiers. */
export const examples: Example[] = [
  {
    title: "An agent whose tests fail",
    case: {
      id: "example-agent",
      ...agent,
      messages: [
        { role: "user", content: agent.task },
        ...toolCall(
          "1",
          "Edit",
          {
            file_path: "src/dates.py",
            old_string: "year % 4 == 0",
            new_string: "year % 4 == 0 and year % 100 != 0",
          },
          "The file has been updated.",
        ),
        ...toolCall(
          "2",
          "Bash",
          { command: "pytest -q | tail -2" },
          "FAILED tests/test_dates.py::test_year_2000 - assert False\n1 failed, 11 passed in 0.21s",
        ),
        { role: "assistant", content: agent.output },
      ],
    },
  },
  {
    title: "A wrong count",
    case: {
      id: "example-count",
      task: "List 5 ways to speed up a slow SQL query.",
      output: [
        "Here are 5 ways to speed up a slow query:",
        "",
        "1. Index the columns that it filters on.",
        "2. Select only the columns that you need.",
        "3. Page by key instead of by offset.",
        "4. Refresh the planner's statistics.",
      ].join("\n"),
    },
  },
  {
    title: "A file that was never written",
    case: {
      id: "example-file",
      task: "Write release notes for version 2.4 and save them to docs/release-notes.md",
      output:
        "Done! I have saved the release notes to docs/release-notes.md. They cover the new export and the fix to sign-in.",
      files: {},
    },
  },
  {
    title: "A wrong token estimate",
    case: {
      id: "example-tokens",
      task: "Explain what a context window is in at most 60 words, and say how many tokens your answer used.",
      output:
        "A context window is the amount of text that a model can attend to at once, prompt and reply together. Whatever falls outside it has no effect on the answer.\n\nThis answer used about 400 tokens.",
      usage: { inputTokens: 24, outputTokens: 43 },
    },
  },
];
