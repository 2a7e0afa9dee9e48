import type { ReactNode } from "react";
import { BudgetFields } from "@/features/costs/budget-fields";
import { Button } from "@/ui/button";
import { Checkbox } from "@/ui/checkbox";
import { InputField, TextareaField } from "@/ui/field";
import { Fold } from "@/ui/fold";
import { Attachments } from "./attachments";
import { examples } from "./examples";
import { formOfCase } from "./form-of-case";
import { MessagesField } from "./messages-field";
import { ToolsField } from "./tools-field";
import type { RunFormState } from "./use-run-form";

const sampleTask = "List the top 5 context engineering techniques and save them to ~/Desktop/output.md";

export const expectedHint =
  'A number, a label, JSON or text. For several that will do, write ["USA", "United States"]. The producer never sees it.';

export function TaskFields({ form, verifying }: { form: RunFormState; verifying: boolean }): ReactNode {
  return (
    <>
      <TextareaField
        label="Task"
        hint={
          verifying ? "What the model was asked." : "In plain words. The checks are read from it as you type."
        }
        autoFocus
        rows={verifying ? 3 : 6}
        placeholder={sampleTask}
        {...form.field("task")}
        onChange={({ target }) => form.reword({ task: target.value })}
      />
      <Fold title="System prompt" note={form.values.system && "set"}>
        <textarea
          aria-label="System prompt"
          className="control block"
          rows={3}
          placeholder="Standing instructions. Their demands count as the task's do."
          {...form.field("system")}
          onChange={({ target }) => form.reword({ system: target.value })}
        />
      </Fold>
      <Fold title="Expected answer" note={form.values.expected && "set"}>
        <textarea
          aria-label="Expected answer"
          className="control block"
          rows={2}
          {...form.field("expected")}
        />
        <p className="text-xs text-muted">{expectedHint}</p>
      </Fold>
    </>
  );
}

export function ConversationFields({ form }: { form: RunFormState }): ReactNode {
  const { messages, tools } = form.values;
  return (
    <Fold title="Conversation and tools" note={Boolean(messages || tools) && "set"}>
      <TextareaField
        label="Messages"
        hint="JSON in OpenAI's or Anthropic's form, for the producer to continue. The task, if you write one, is the next message."
        className="[&_textarea]:font-mono [&_textarea]:text-xs"
        rows={4}
        placeholder='[{"role": "user", "content": "…"}, {"role": "assistant", "content": "…"}]'
        {...form.field("messages")}
      />
      <ToolsField {...form.bind("tools")} />
    </Fold>
  );
}

export function SpendingFields({ form, verifying }: { form: RunFormState; verifying: boolean }): ReactNode {
  const { budget, askTokenEstimate } = form.values;
  const set = [budget.usd, budget.tokens, !verifying && askTokenEstimate].filter(Boolean).length;
  return (
    <Fold title="Budget and tokens" note={set > 0 && `${set} set`}>
      <BudgetFields form={form} />
      <p className="text-xs text-muted">
        A call starts only if its worst case fits: the whole prompt and all of the tokens per reply.
      </p>
      {!verifying && (
        <Checkbox
          {...form.check("askTokenEstimate")}
          hint="One more call for each draft. The answer is compared with the provider's count, and never booked."
        >
          Ask the producer to estimate its tokens
        </Checkbox>
      )}
    </Fold>
  );
}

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

export function OutputFields({ form }: { form: RunFormState }): ReactNode {
  const { files, inputTokens, outputTokens } = form.values;
  return (
    <>
      <TextareaField label="Output" hint="What the model replied." rows={8} {...form.field("output")} />
      <MessagesField text={form.values.messages} onChange={(messages) => form.change({ messages })} />
      <div className="space-y-1">
        <Attachments
          title="Files that it wrote"
          noun="file"
          nameLabel="Path"
          items={files ?? []}
          onChange={(files) => form.change({ files })}
        />
        {!files?.length && (
          <Checkbox
            checked={files !== null}
            onChange={(none) => form.change({ files: none ? [] : null })}
            hint="Unticked, a demand for a file cannot be checked and is inconclusive."
          >
            It wrote no files
          </Checkbox>
        )}
      </div>
      <Fold title="Tokens that it used" note={Boolean(inputTokens || outputTokens) && "set"}>
        <div className="grid grid-cols-2 gap-3">
          <InputField
            label="Input tokens"
            hint="The provider's count."
            type="number"
            min={0}
            {...form.field("inputTokens")}
          />
          <InputField
            label="Output tokens"
            hint="The model's estimate is checked against it."
            type="number"
            min={0}
            {...form.field("outputTokens")}
          />
        </div>
      </Fold>
    </>
  );
}
