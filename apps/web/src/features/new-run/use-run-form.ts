import { useEffect, useState } from "react";
import { countEdits, editsLeft, isAnotherTask, noEdits } from "@/features/plan/plan-edits";
import { keepText, keptText, useKeptText } from "@/host/kept-text";
import { examples } from "./examples";
import { formOfCase } from "./form-of-case";
import { emptyForm, type RunForm } from "./run-form";

const keys = { form: "new-run", aside: "new-run-aside" };

const keptForm = (): RunForm => ({ ...emptyForm, ...JSON.parse(keptText(keys.form) || "{}") });
const formsAside = (): RunForm[] => JSON.parse(keptText(keys.aside) || "[]");

const wordsOf = ({ task, system, output, context, files }: RunForm): string =>
  JSON.stringify([task, system, output, context, files ?? []]);

/** Whether replacing the form would lose anything that was typed or pasted. */
function hasOwnWords(form: RunForm): boolean {
  const given = [emptyForm, ...examples.map((example) => ({ ...emptyForm, ...formOfCase(example.case) }))];
  return !given.map(wordsOf).includes(wordsOf(form));
}

function setAside(form: RunForm, replacement: RunForm): void {
  if (hasOwnWords(form) && wordsOf(form) !== wordsOf(replacement))
    keepText(keys.aside, JSON.stringify([form, ...formsAside()]));
}

export interface RunFormState {
  form: RunForm;
  /** How many edits of the plan went with the words that they were about. */
  ended: number;
  change(changes: Partial<RunForm>): void;
  reword(texts: Partial<Pick<RunForm, "task" | "system">>): void;
  /** Like `change`, but what it replaces can be brought back. */
  fill(changes: Partial<RunForm>): void;
  /** Null when nothing has been set aside. */
  bringBack: (() => void) | null;
  /** Once the run exists, the next form starts empty, in the same project. */
  forget(): void;
}

/** The form's values, which outlast a reload or a look at another page in this tab. `start` takes their place. */
export function useRunForm(start: Partial<RunForm> | undefined): RunFormState {
  const [opened] = useState(start && { ...emptyForm, ...start });
  const [form, setForm] = useState(opened ?? emptyForm);
  const [ended, setEnded] = useState(0);
  useEffect(() => {
    if (opened) {
      setAside(keptForm(), opened);
      // A reload must bring back what was typed since, and not the earlier run.
      const address = new URL(location.href);
      address.searchParams.delete("from");
      return history.replaceState(null, "", address);
    }
    if (keptText(keys.form)) setForm(keptForm());
  }, [opened]);
  useEffect(() => {
    if (form !== emptyForm) keepText(keys.form, JSON.stringify(form));
  }, [form]);
  const hasAside = useKeptText(keys.aside) !== "";
  function bringBack(): void {
    const [latest = form, ...older] = formsAside();
    const left = hasOwnWords(form) ? [...older, form] : older;
    keepText(keys.aside, left.length > 0 ? JSON.stringify(left) : "");
    setForm(latest);
  }
  return {
    form,
    ended,
    change(changes) {
      if (changes.plan) setEnded(0);
      setForm((current) => ({ ...current, ...changes }));
    },
    fill(changes) {
      setAside(form, { ...form, ...changes });
      setEnded(0);
      setForm({ ...form, ...changes });
    },
    bringBack: hasAside ? bringBack : null,
    reword(texts) {
      const next = { ...form, ...texts };
      const plan = isAnotherTask(form.task, next.task) ? noEdits : editsLeft(form.plan, form, next);
      setEnded(next.task.trim() === "" ? 0 : ended + countEdits(form.plan) - countEdits(plan));
      setForm((current) => ({ ...current, ...texts, plan }));
    },
    forget: () => keepText(keys.form, JSON.stringify({ project: form.project })),
  };
}
