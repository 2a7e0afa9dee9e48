import { useEffect, useState } from "react";
import { countEdits, editsLeft, isAnotherTask, noEdits } from "@/features/plan/plan-edits";
import { emptyForm, type RunForm } from "./run-form";

const key = "crosscheck-new-run";

export interface RunFormState {
  form: RunForm;
  /** How many edits of the plan went with the words that they were about. */
  ended: number;
  change(changes: Partial<RunForm>): void;
  reword(texts: Partial<Pick<RunForm, "task" | "system">>): void;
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
      // A reload must bring back what was typed since, and not the earlier run.
      const address = new URL(location.href);
      address.searchParams.delete("from");
      return history.replaceState(null, "", address);
    }
    const kept = sessionStorage.getItem(key);
    if (kept) setForm({ ...emptyForm, ...JSON.parse(kept) });
  }, [opened]);
  useEffect(() => {
    try {
      if (form !== emptyForm) sessionStorage.setItem(key, JSON.stringify(form));
    } catch {
      // Too large to keep. An older copy must not come back in its place.
      sessionStorage.removeItem(key);
    }
  }, [form]);
  return {
    form,
    ended,
    change(changes) {
      if (changes.plan) setEnded(0);
      setForm((current) => ({ ...current, ...changes }));
    },
    reword(texts) {
      const next = { ...form, ...texts };
      const plan = isAnotherTask(form.task, next.task) ? noEdits : editsLeft(form.plan, form, next);
      setEnded(next.task.trim() === "" ? 0 : ended + countEdits(form.plan) - countEdits(plan));
      setForm((current) => ({ ...current, ...texts, plan }));
    },
    forget: () => sessionStorage.setItem(key, JSON.stringify({ project: form.project })),
  };
}
