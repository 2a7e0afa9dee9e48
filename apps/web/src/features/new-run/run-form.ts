import { emptySpending, type SpendingForm, spendingOf } from "@/features/costs/spending-fields";
import type { JudgingPicks } from "@/features/judges/use-judging";
import type { PlanEdits } from "@/features/plan/plan-edits";
import type { Choice } from "./model-pickers";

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
  output: string;
  /** Null when the output's files are not known, which differs from there being none. */
  files: Attachment[] | null;
  inputTokens: string;
  outputTokens: string;
  /** The cached and thinking tokens of a case that was opened in the form. */
  usageParts?: Record<string, number | null>;
  asIs: boolean;
  judging: JudgingPicks;
  settings: Record<string, string>;
  spending: SpendingForm;
}

export const emptyForm: RunForm = {
  task: "",
  system: "",
  project: "",
  context: [],
  plan: {},
  output: "",
  files: null,
  inputTokens: "",
  outputTokens: "",
  asIs: false,
  judging: {},
  settings: {},
  spending: emptySpending,
};

export function planRequest({ task, system, plan }: RunForm): Record<string, unknown> {
  // What a person sets here is an instruction.
  const checks = plan.checks?.map((check) =>
    check.enabled === false ? check : { ...check, tell: check.tell ?? true },
  );
  return { task, system: system.trim() === "" ? null : system, ...plan, checks };
}

const numberIn = (text: string): number | undefined => (text.trim() === "" ? undefined : Number(text));

export function runRequest(form: RunForm, verifying: boolean, models: Choice): Record<string, unknown> {
  const request = {
    ...planRequest(form),
    ...Object.fromEntries(Object.entries(form.settings).map(([name, text]) => [name, numberIn(text)])),
    context: form.context
      .filter(({ content }) => content !== "")
      .map(({ name, content }) => ({ name, content })),
    ...models.judging.request,
    ...spendingOf(form.spending),
    project: form.project || null,
  };
  if (!verifying) return { ...request, producer: models.producer?.id ?? null, asIs: form.asIs };
  const twice = form.files?.find(
    ({ name }, index, all) => all.findIndex((other) => other.name === name) < index,
  );
  if (twice) throw new Error(`Two files have the path "${twice.name}". Rename or remove one.`);
  return {
    ...request,
    output: form.output,
    files: form.files && Object.fromEntries(form.files.map(({ name, content }) => [name, content])),
    usage: {
      ...form.usageParts,
      inputTokens: numberIn(form.inputTokens),
      outputTokens: numberIn(form.outputTokens),
    },
  };
}
