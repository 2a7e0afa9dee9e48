import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { Checkbox } from "@/ui/checkbox";
import { Field, InputField } from "@/ui/field";
import { Attachments } from "./attachments";
import { examples } from "./examples";
import { formOfCase } from "./form-of-case";
import type { RunFormState } from "./use-run-form";

export function ExampleButtons({ fill }: Pick<RunFormState, "fill">): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-2 text-sm text-muted">
      Fill in an example:
      {examples.map((example) => (
        <Button key={example.title} className="text-ink" onClick={() => fill(formOfCase(example.case))}>
          {example.title}
        </Button>
      ))}
    </div>
  );
}

export function OutputFields({ form, change }: Pick<RunFormState, "form" | "change">): ReactNode {
  return (
    <>
      <Field label="Output" hint="What the model replied.">
        {(control) => (
          <textarea
            {...control}
            rows={8}
            value={form.output}
            onChange={(event) => change({ output: event.target.value })}
          />
        )}
      </Field>
      <div className="space-y-1">
        <Attachments
          title="Files that it wrote"
          noun="file"
          nameLabel="Path"
          items={form.files ?? []}
          onChange={(files) => change({ files })}
        />
        {!form.files?.length && (
          <Checkbox
            checked={form.files !== null}
            onChange={(none) => change({ files: none ? [] : null })}
            hint="Unticked, a demand for a file cannot be checked and is inconclusive."
          >
            It wrote no files
          </Checkbox>
        )}
      </div>
      <div className="grid grid-cols-2 gap-3">
        <InputField
          label="Input tokens"
          hint="Optional: the provider's count."
          type="number"
          min={0}
          value={form.inputTokens}
          onChange={(event) => change({ inputTokens: event.target.value })}
        />
        <InputField
          label="Output tokens"
          hint="The model's estimate is checked against it."
          type="number"
          min={0}
          value={form.outputTokens}
          onChange={(event) => change({ outputTokens: event.target.value })}
        />
      </div>
    </>
  );
}
