import { plainName } from "../suites/template";

/** The names that a column may have for each field of a case, besides the field's own. */
const synonyms = {
  id: ["case_id", "test_id", "task_id"],
  task: ["prompt", "input", "question", "instruction", "query", "user_prompt", "user_input", "user_message"],
  output: ["response", "answer", "completion", "reply", "actual_output", "model_output", "model_response"],
  context: ["document", "passage", "retrieval_context", "retrieved_context"],
  system: ["system_prompt", "system_message"],
  type: ["task_type"],
  checks: [],
  waive: [],
  readDemands: [],
  files: [],
  variables: ["vars"],
  usage: [],
  inputTokens: ["prompt_tokens", "usage_input_tokens"],
  outputTokens: ["completion_tokens", "usage_output_tokens"],
} as const;

export type Field = keyof typeof synonyms;

/** What a column gives: a field, a variable of the column's name, or nothing. */
export type Target = Field | "variable" | "none";

export type Mapping = ReadonlyMap<string, Target>;

/** Without separators or a plural's ending, so that "systemPrompt" and "System prompts" are one name. */
function bare(name: string): string {
  return plainName(name).replaceAll("_", "").replace(/s$/, "");
}

const fieldsByName = new Map(
  Object.entries(synonyms).flatMap(([field, names]) =>
    [field, ...names].map((name) => [bare(name), field as Field] as const),
  ),
);

export function fieldNamed(column: string): Field | undefined {
  return column.length > 60 ? undefined : fieldsByName.get(bare(column));
}

export function isOwnName(column: string, field: string): boolean {
  return bare(column) === bare(field);
}
