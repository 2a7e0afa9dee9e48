import type { Variant } from "@crosscheck/core/case/variant";
import { limits } from "@crosscheck/core/limits";
import { MessagesSquare, Plus, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import { Button } from "@/ui/button";
import { Card, CardNote } from "@/ui/card";
import { InputField } from "@/ui/field";
import { ChatFields } from "./chat-fields";
import { TextField } from "./text-field";

interface VariantsEditorProps {
  variants: Variant[];
  onChange(variants: Variant[]): void;
  /** Told which one is being worked on. */
  onFocus(index: number): void;
}

export function VariantsEditor({ variants, onChange, onFocus }: VariantsEditorProps): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  function add(): void {
    let number = variants.length + 1;
    while (variants.some(({ id }) => id === `variant-${number}`)) number++;
    flushSync(() => onChange([...variants, { id: `variant-${number}` }]));
    list.current?.lastElementChild?.querySelector("input")?.focus();
  }
  return (
    <Card
      title="Variants"
      aside={
        <Button onClick={add} disabled={variants.length >= limits.variants}>
          <Plus /> Add a variant
        </Button>
      }
    >
      {variants.length === 0 && (
        <CardNote>
          To compare wordings of the prompt, add one for each. Every case is run under every variant.
        </CardNote>
      )}
      <div ref={list} className="divide-y">
        {variants.map((variant, index) => (
          <fieldset
            // biome-ignore lint/suspicious/noArrayIndexKey: the id is being edited, and a row holds no state
            key={index}
            aria-label={`Variant ${index + 1}`}
            className="min-w-0 space-y-3 p-4"
            onFocus={() => onFocus(index)}
          >
            <VariantFields
              variant={variant}
              onChange={(changed) =>
                onChange(changed ? variants.with(index, changed) : variants.toSpliced(index, 1))
              }
            />
          </fieldset>
        ))}
      </div>
    </Card>
  );
}

/** `onChange` gets null to remove it. */
function VariantFields({
  variant,
  onChange,
}: {
  variant: Variant;
  onChange(variant: Variant | null): void;
}): ReactNode {
  const { id, template, system, messages } = variant;
  const put = (changes: Partial<Variant>): void => onChange({ ...variant, ...changes });
  return (
    <>
      <div className="grid grid-cols-[minmax(0,1fr)_auto] items-end gap-2">
        <InputField
          label="Id"
          required
          maxLength={100}
          value={id}
          onChange={({ target }) => put({ id: target.value })}
        />
        <Button variant="quiet" label={`Remove the variant ${id}`} onClick={() => onChange(null)}>
          <X />
        </Button>
      </div>
      {messages ? (
        <ChatFields
          messages={messages}
          onChange={(edited) => put({ messages: edited.length > 0 ? edited : undefined })}
        />
      ) : (
        <div className="space-y-1">
          <TextField
            label="Its template"
            placeholder="The suite's"
            value={template}
            onChange={(text) => put({ template: text ?? undefined })}
          />
          <Button
            variant="quiet"
            className="-ml-3"
            onClick={() =>
              put({ template: undefined, messages: [{ role: "user", content: template ?? "" }] })
            }
          >
            <MessagesSquare /> Make it a chat
          </Button>
        </div>
      )}
      {(system || !messages?.some(({ role }) => role === "system")) && (
        <TextField
          label="Its system prompt"
          rows={1}
          placeholder={system === "" ? "None" : "The suite's"}
          value={system}
          onChange={(text) => put({ system: text ?? undefined })}
        />
      )}
    </>
  );
}
