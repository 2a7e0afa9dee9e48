import { type ReactNode, useId } from "react";

export interface Choice<Value = string> {
  value: Value;
  label: string;
  hint?: string;
}

interface RadiosProps<Value> {
  legend: string;
  choices: Choice<Value>[];
  value: Value;
  onChange(value: Value): void;
}

/** One of the choices must be picked before its form is sent. */
export function Radios<Value>({ legend, choices, value, onChange }: RadiosProps<Value>): ReactNode {
  const name = useId();
  if (choices.length === 0) return null;
  return (
    <fieldset className="min-w-0 space-y-1 text-sm">
      <legend className="mb-1 font-medium">{legend}</legend>
      {choices.map((choice) => (
        <label key={String(choice.value)} className="flex items-start gap-2">
          <input
            type="radio"
            name={name}
            required
            className="mt-0.75 accent-accent"
            checked={choice.value === value}
            onChange={() => onChange(choice.value)}
          />
          <span className="min-w-0">
            <span className="line-clamp-2">{choice.label}</span>
            <span className="block text-xs text-muted">{choice.hint}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
