import type { GivenCase } from "@crosscheck/core/case/case";
import { type Expected, expectedOfText } from "@crosscheck/core/case/expected";
import type { Tags } from "@crosscheck/core/case/tags";
import type { GivenTool } from "@crosscheck/core/case/tools";
import { fieldsOf } from "@crosscheck/core/parse/loose-json";
import { parseJson } from "@crosscheck/core/parse/parse-json";
import type { InferRequestType } from "hono/client";
import { type BudgetForm, budgetOf, emptyBudget } from "@/features/costs/budget-fields";
import type { JudgingPicks } from "@/features/judges/use-judging";
import { type PlanEdits, withoutBlankQuestions } from "@/features/plan/plan-edits";
import type { api } from "@/host/api";
import type { Choice } from "./model-pickers";
import { type ProducerForm, producerSettingsIn } from "./producer-fields";
import { noSettings, numberIn, type SettingsForm, settingsOf } from "./setting-fields";

export interface Attachment {
  key: number;
  name: string;
  content: string;
}

/** What has been typed into the form. Numbers stay text until they are sent. */
export interface RunForm {
  task: string;
  system: string;
  /** Empty for the default project. */
  project: string;
  context: Attachment[];
  plan: PlanEdits;
  /** As it would be written in a cell. */
  expected: string;
  output: string;
  /** JSON, or empty. */
  messages: string;
  tools: GivenTool[] | null;
  /** Null when the output's files are not known, which differs from there being none. */
  files: Attachment[] | null;
  inputTokens: string;
  outputTokens: string;
  /** The cached and thinking tokens of a case that was opened in the form. */
  usageParts: Record<string, number | null>;
  asIs: boolean;
  tags: Tags | null;
  judging: JudgingPicks;
  settings: SettingsForm;
  producerSettings: ProducerForm;
  budget: BudgetForm;
  askTokenEstimate: boolean;
}

export const emptyForm: RunForm = {
  task: "",
  system: "",
  project: "",
  context: [],
  plan: {},
  expected: "",
  output: "",
  messages: "",
  tools: null,
  files: null,
  inputTokens: "",
  outputTokens: "",
  usageParts: {},
  asIs: false,
  tags: null,
  judging: {},
  settings: noSettings,
  producerSettings: {},
  budget: emptyBudget,
  askTokenEstimate: false,
};

type RunRequest = InferRequestType<typeof api.v1.runs.$post>["json"];

export function planRequest({
  task,
  system,
  expected,
  plan,
}: RunForm): PlanEdits & { task: string; system: string | null; expected?: Expected } {
  // What a person sets here is an instruction.
  const checks = plan.checks?.map((check) =>
    check.enabled === false ? check : { ...check, tell: check.tell ?? true },
  );
  return {
    task,
    system: system.trim() === "" ? null : system,
    expected: expectedOfText(expected),
    ...plan,
    checks,
    questions: withoutBlankQuestions(plan.questions),
  };
}

/** A list of messages, or a request's body that holds one. The server says what is wrong with its items. */
function messagesIn(text: string): Record<string, unknown>[] {
  const value = parseJson(text, "The text in Messages");
  return (Array.isArray(value) ? value : (fieldsOf(value).messages ?? [value])) as Record<string, unknown>[];
}

/** A task is the next message. Without one, messages that end in a reply would be verified and not continued. */
function conversationOf({ messages: text, task }: RunForm): Pick<GivenCase, "messages" | "task"> {
  const messages = messagesIn(text);
  const endsInReply = Array.isArray(messages) && messages.at(-1)?.role === "assistant";
  if (task.trim() !== "")
    return { messages: endsInReply ? [...messages, { role: "user", content: task }] : messages };
  if (!endsInReply) return { messages, task: null };
  throw new Error(
    "The messages end in a reply. Write the next message as the task, or verify them as an output.",
  );
}

export function runRequest(form: RunForm, verifying: boolean, models: Choice): RunRequest {
  const request = {
    ...planRequest(form),
    ...settingsOf(form.settings),
    context: form.context
      .filter(({ content }) => content !== "")
      .map(({ name, content }) => ({ name, content })),
    ...models.judging.request,
    budget: budgetOf(form.budget),
    askTokenEstimate: form.askTokenEstimate,
    project: form.project || null,
    tags: form.tags,
  };
  if (!verifying)
    return {
      ...request,
      ...producerSettingsIn(form.producerSettings),
      ...(form.messages.trim() !== "" && conversationOf(form)),
      tools: form.tools,
      producer: models.producer?.id ?? null,
      asIs: form.asIs,
    };
  const twice = form.files?.find(
    ({ name }, index, all) => all.findIndex((other) => other.name === name) < index,
  );
  if (twice) throw new Error(`Two files have the path "${twice.name}". Rename or remove one.`);
  return {
    ...request,
    // Their fields are on the other tab, where a mistake in them could not be seen.
    rounds: undefined,
    maxOutputTokens: undefined,
    output: form.output,
    ...(form.messages.trim() !== "" && {
      messages: messagesIn(form.messages),
      task: form.task.trim() === "" ? null : form.task,
      output: form.output || null,
    }),
    files: form.files && Object.fromEntries(form.files.map(({ name, content }) => [name, content])),
    usage: {
      ...form.usageParts,
      inputTokens: numberIn(form.inputTokens),
      outputTokens: numberIn(form.outputTokens),
    },
  };
}
