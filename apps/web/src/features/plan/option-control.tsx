import { type ReactNode, useState } from "react";
import { Field } from "@/ui/field";
import { type OptionField, readOption, showOption } from "./option-fields";

interface OptionControlProps {
  field: OptionField;
  value: unknown;
  onChange(value: unknown): void;
}

export function OptionControl({ field, value, onChange }: OptionControlProps): ReactNode {
  const { name, label, hint, kind, choices, fallback } = field;
  // "0." and a line just begun are not in the value, so the text stays for as long as it means that value.
  const [typed, setTyped] = useState<string | null>(null);
  if (kind === "flag") {
    return (
      <label className="col-span-full flex items-center gap-2" title={hint}>
        <input
          type="checkbox"
          className="accent-accent"
          checked={(value ?? fallback) === true}
          onChange={({ target }) => onChange(target.checked || (fallback === true ? false : undefined))}
        />
        {label}
      </label>
    );
  }
  const isCurrent = typed !== null && JSON.stringify(readOption(field, typed)) === JSON.stringify(value);
  const text = isCurrent ? typed : showOption(field, value ?? fallback);
  const filled = {
    name,
    value: text,
    onChange({ target }: { target: { value: string } }): void {
      setTyped(target.value);
      onChange(readOption(field, target.value));
    },
  };
  if (kind === "number") {
    // Not of the type "number", which hands over nothing for a slip or a {{variable}}.
    return (
      <Field label={label}>
        {(control) => <input {...control} {...filled} inputMode="decimal" title={hint} autoComplete="off" />}
      </Field>
    );
  }
  return (
    <Field
      label={label}
      hint={kind === "lines" ? `${hint ?? ""} One on each line.` : hint}
      className="col-span-full"
    >
      {(control) => {
        if (kind === "text") return <input {...control} {...filled} autoComplete="off" />;
        if (kind !== "choice") return <textarea {...control} {...filled} rows={3} />;
        return (
          <select {...control} {...filled}>
            {fallback === undefined && <option value="">Not set</option>}
            {[...new Set([...choices, text])].filter(Boolean).map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
        );
      }}
    </Field>
  );
}
