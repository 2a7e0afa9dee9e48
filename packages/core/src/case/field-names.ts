import { plainName } from "./template";

/** The names that a column may have for each field of a case, besides the field's own. */
const synonyms = {
  id: ["case_id", "test_id", "task_id"],
  // Before `task`, which wins the bare "question".
  questions: ["judge_question"],
  task: ["prompt", "input", "question", "instruction", "query", "user_prompt", "user_input", "user_message"],
  output: ["response", "answer", "completion", "reply", "actual_output", "model_output", "model_response"],
  // The plainest first, which wins where a file has several.
  expected: [
    "expected_output",
    "expected_answer",
    "expected_response",
    "expected_result",
    "expected_label",
    "reference_answer",
    "reference_output",
    "correct_answer",
    "ground_truth",
    "gold_answer",
    "golden_answer",
    "gold_label",
    "true_label",
    "ideal_answer",
    "ideal",
    "gold",
    "reference",
    "target",
    "label",
  ],
  context: ["document", "passage", "retrieval_context", "retrieved_context"],
  system: ["system_prompt", "system_message"],
  type: ["task_type"],
  checks: [],
  useRubric: [],
  waive: [],
  readDemands: [],
  passAt: [],
  tags: [],
  messages: [],
  tools: [],
  files: [],
  variables: ["vars"],
  usage: ["usage_metadata", "usage_details", "token_usage"],
} as const;

export type CaseField = keyof typeof synonyms;

/** Without separators or a plural's ending, so that "systemPrompt" and "System prompts" are one name. */
function bare(name: string): string {
  return plainName(name).replaceAll("_", "").replace(/s$/, "");
}

const fieldsByName = new Map(
  Object.entries(synonyms).flatMap(([field, names]) =>
    [field, ...names].map((name) => [bare(name), field as CaseField] as const),
  ),
);

export function caseFieldNamed(name: string): CaseField | undefined {
  return fieldsByName.get(bare(name));
}

/** How plainly a column's name says that it holds the expected answer, from 0. */
export function expectedRank(column: string): number {
  return ["expected", ...synonyms.expected].findIndex((name) => isOwnName(column, name));
}

export function isOwnName(column: string, field: string): boolean {
  return bare(column) === bare(field);
}
