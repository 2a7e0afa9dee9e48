import type { ReactNode } from "react";
import { Field } from "@/ui/field";
import type { RunFormState } from "./use-run-form";

const sampleTask = "List the top 5 context engineering techniques and save them to ~/Desktop/output.md";

export function TaskFields({
  form,
  reword,
  verifying,
}: Pick<RunFormState, "form" | "reword"> & { verifying: boolean }): ReactNode {
  return (
    <div className="space-y-2">
      <Field
        label="Task"
        hint={
          verifying ? "What the model was asked." : "In plain words. The checks are read from it as you type."
        }
      >
        {(control) => (
          <textarea
            {...control}
            // biome-ignore lint/a11y/noAutofocus: typing the task is all that this page is opened for
            autoFocus
            rows={verifying ? 3 : 6}
            placeholder={sampleTask}
            value={form.task}
            onChange={({ target }) => reword({ task: target.value })}
          />
        )}
      </Field>
      <details>
        <summary className="w-fit rounded-sm text-sm text-muted hover:text-ink">
          System prompt{form.system && " (set)"}
        </summary>
        <textarea
          aria-label="System prompt"
          className="control mt-2 block"
          rows={3}
          placeholder="Standing instructions. Their demands count as the task's do."
          value={form.system}
          onChange={({ target }) => reword({ system: target.value })}
        />
      </details>
    </div>
  );
}
