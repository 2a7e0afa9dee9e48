/** Size limits, in characters unless named otherwise. Input past one is refused before any work. */
export const limits = {
  task: 100_000,
  output: 2_000_000,
  contextDocuments: 50,
  context: 2_000_000,
  files: 200,
  file: 2_000_000,
  messages: 20_000,
  /** Of a case's messages, as JSON. */
  conversation: 10_000_000,
  path: 1_000,
  checks: 100,
  tools: 128,
  /** Of one reply of a service or a command. */
  replyMegabytes: 10,
  /** Demands that are put to a planner or a judge. Any more stay unchecked. */
  openDemands: 50,
  /** A case's own, for the judge. */
  questions: 50,
  question: 25_000,
  caseId: 200,
  /** On one case, run or call. */
  tags: 10,
  tagName: 64,
  tagValue: 200,
  nesting: 100,
  /** Of one file or suite. */
  cases: 500_000,
  columns: 1_000,
  variants: 50,
  /** Of a file of cases, also once it is unpacked and its aliases and templates are written out. */
  importMegabytes: 256,
  /** Of a suite that is saved on a server, as JSON. */
  savedMegabytes: 100,
} as const;

export const megabyte: number = 1024 * 1024;
