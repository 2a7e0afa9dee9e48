import type { VerifierEntry } from "@crosscheck/core/preview/preview-plan";
import { type ReactNode, useState } from "react";
import { OptionControl } from "./option-control";
import { changeOption, type OptionField, type Options, optionFields, optionValue } from "./option-fields";

interface OptionsFormProps {
  verifier: VerifierEntry;
  options: Options;
  /** On every keystroke, valid or not: what is on screen is what will be sent. */
  onChange(options: Options): void;
  /** Further fields. */
  children?: ReactNode;
}

const alwaysShown = 5;

/** Starts at the number that is most likely to change. */
function focusFirst(form: HTMLElement | null): void {
  // The form also mounts anew when typing in the task moves its check.
  if (document.activeElement instanceof HTMLTextAreaElement) return;
  const fields = [...(form?.querySelectorAll<HTMLInputElement>("input, select, textarea") ?? [])];
  const numbers = fields.filter(({ inputMode, value }) => inputMode === "decimal" && value !== "");
  const field = numbers.find(({ name }) => name === "count") ?? numbers[0];
  (field ?? fields[0])?.focus();
  field?.select();
}

export function OptionsForm({ verifier, options, onChange, children }: OptionsFormProps): ReactNode {
  const fields = optionFields(verifier.options);
  const [folded] = useState(() =>
    fields.length <= alwaysShown + 1
      ? []
      : fields.slice(alwaysShown).flatMap(({ name }) => (options[name] === undefined ? name : [])),
  );
  const control = (field: OptionField): ReactNode => (
    <OptionControl
      key={field.name}
      field={field}
      value={optionValue(options, field.name)}
      onChange={(value) => onChange(changeOption(options, field.name, value))}
    />
  );
  const grid = "grid grid-cols-3 gap-2.5";
  return (
    <fieldset
      ref={focusFirst}
      aria-label={`Options for ${verifier.title}`}
      className={`my-2 min-w-0 text-sm ${grid}`}
    >
      {fields.filter(({ name }) => !folded.includes(name)).map(control)}
      {children}
      {folded.length > 0 && (
        <details className="col-span-full">
          <summary className="w-fit rounded-sm text-muted hover:text-ink">More options</summary>
          <div className={`mt-2 ${grid}`}>
            {fields.filter(({ name }) => folded.includes(name)).map(control)}
          </div>
        </details>
      )}
    </fieldset>
  );
}
