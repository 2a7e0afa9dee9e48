import { useEffect, useEffectEvent, useState } from "react";
import { countEdits, editsLeft, isAnotherTask, noEdits } from "@/features/plan/plan-edits";
import { keepText, keptText, useKeptText } from "@/host/kept-text";
import { type FormState, useForm } from "@/host/use-form";
import { examples } from "./examples";
import { formOfCase } from "./form-of-case";
import { emptyForm, type RunForm } from "./run-form";

const keys = { form: "new-run", aside: "new-run-aside", project: "new-run-project" };

const formsAside = (): RunForm[] => JSON.parse(keptText(keys.aside) || "[]");

const wordsOf = ({ task, system, expected, output, messages, context, files }: RunForm): string =>
  JSON.stringify([task, system, expected, output, messages, context, files ?? []]);

/** Whether replacing the form would lose anything that was typed or pasted. */
function hasOwnWords(form: RunForm): boolean {
  const given = [emptyForm, ...examples.map((example) => ({ ...emptyForm, ...formOfCase(example.case) }))];
  return !given.map(wordsOf).includes(wordsOf(form));
}

function setAside(form: RunForm, replacement: RunForm): void {
  if (hasOwnWords(form) && wordsOf(form) !== wordsOf(replacement))
    keepText(keys.aside, JSON.stringify([form, ...formsAside()]));
}

export interface RunFormState extends FormState<RunForm> {
  /** How many edits of the plan went with the words that they were about. */
  ended: number;
  editPlan(changes: RunForm["plan"]): void;
  reword(texts: Partial<Pick<RunForm, "task" | "system">>): void;
  /** Like `change`, but what it replaces can be brought back. */
  fill(changes: Partial<RunForm>): void;
  /** Null when nothing has been set aside. */
  bringBack: (() => void) | null;
}

/** `start` takes the place of what was typed earlier in this tab. The next form starts in the same project. */
export function useRunForm(
  start: Partial<RunForm> | undefined,
  send: (values: RunForm) => Promise<{ id: string }>,
): RunFormState {
  const form = useForm({
    initial: { ...emptyForm, project: useKeptText(keys.project) },
    keep: keys.form,
    send,
    after: (): void => keepText(keys.project, values.project),
    goTo: ({ id }) => `/runs/${id}`,
  });
  const values: RunForm = form.values;
  const [ended, setEnded] = useState(0);
  function fill(changes: Partial<RunForm>): void {
    setAside(form.latest(), { ...form.latest(), ...changes });
    setEnded(0);
    form.change(changes);
  }
  const open = useEffectEvent(() => {
    if (!start) return;
    fill({ ...emptyForm, ...start });
    // A reload must bring back what was typed since, and not the earlier run.
    const address = new URL(location.href);
    address.searchParams.delete("from");
    history.replaceState(null, "", address);
  });
  useEffect(() => open(), []);
  function bringBack(): void {
    const [latest = values, ...older] = formsAside();
    const left = hasOwnWords(values) ? [...older, values] : older;
    keepText(keys.aside, left.length > 0 ? JSON.stringify(left) : "");
    form.change(latest);
  }
  return {
    ...form,
    ended,
    fill,
    bringBack: useKeptText(keys.aside) ? bringBack : null,
    editPlan(changes) {
      setEnded(0);
      form.change({ plan: { ...values.plan, ...changes } });
    },
    reword(texts) {
      const next = { ...values, ...texts };
      const plan = isAnotherTask(values.task, next.task) ? noEdits : editsLeft(values.plan, values, next);
      setEnded(next.task.trim() === "" ? 0 : ended + countEdits(values.plan) - countEdits(plan));
      form.change({ ...texts, plan });
    },
  };
}
