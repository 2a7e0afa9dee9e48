/** Input past one of these is refused before any work. The comments are the rows of docs/reference/limits.md. */
export const limits = {
  /** Characters in a task, a template or a system prompt. */
  task: 100_000,
  /** Characters in an output or a variable. */
  output: 2_000_000,
  /** Context documents of a case. */
  contextDocuments: 50,
  /** Characters in all of a case's context. */
  context: 2_000_000,
  /** Files of a case. */
  files: 200,
  /** Characters in one of those files. */
  file: 2_000_000,
  /** Messages of a case. */
  messages: 20_000,
  /** Characters in those messages, as JSON. */
  conversation: 10_000_000,
  /** Characters in a path. */
  path: 1_000,
  /** Checks of a case. */
  checks: 100,
  /** Tools of a case. */
  tools: 128,
  /** Megabytes in one reply of a service or a command. */
  replyMegabytes: 10,
  /** Demands that are put to a planner or a judge. Any more are not refused, and stay unchecked. */
  openDemands: 50,
  /** A case's own questions for the judge. */
  questions: 50,
  /** Characters in a question. */
  question: 25_000,
  /** Characters in a case's id. */
  caseId: 200,
  /** Tags on a case, a run or a call. */
  tags: 10,
  /** Characters in a tag's name. */
  tagName: 64,
  /** Characters in a tag's value. */
  tagValue: 200,
  /** Levels of nesting in JSON. */
  nesting: 100,
  /** Cases in a file or a suite. */
  cases: 500_000,
  /** Columns in a table of cases. */
  columns: 1_000,
  /** Variants of a suite. */
  variants: 50,
  /** Megabytes in a file of cases, also once it is unpacked and its aliases and templates are written out. */
  importMegabytes: 256,
  /** Megabytes in a suite that is saved on a server, as JSON. */
  savedMegabytes: 100,
} as const;

export const megabyte: number = 1024 * 1024;
