import { valueText } from "@crosscheck/core/case/variables";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import type { CaseForm } from "./case-form";

interface VariableFieldsProps {
  names: string[];
  variables: CaseForm["variables"];
  onChange(variables: CaseForm["variables"]): void;
}

export function VariableFields({ names, variables, onChange }: VariableFieldsProps): ReactNode {
  if (names.length === 0) return null;
  const values = new Map(variables);
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="mb-1 text-sm font-medium">Variables</legend>
      {names.map((name) => (
        <div key={name} className="grid grid-cols-[minmax(0,1fr)_1.75rem] items-start gap-1">
          <label className="grid gap-x-3 sm:grid-cols-[9rem_minmax(0,1fr)]">
            <span className="truncate font-mono text-xs leading-8 text-muted">{name}</span>
            <textarea
              rows={1}
              className="control field-sizing-content max-h-48 text-sm"
              placeholder={values.has(name) ? undefined : "No value yet"}
              value={valueText(values.get(name))}
              onChange={({ target }) => onChange([...new Map(values).set(name, target.value)])}
            />
          </label>
          {values.has(name) && (
            <Button
              variant="quiet"
              label={`Remove the variable ${name}`}
              className="self-end"
              onClick={() => onChange(variables.filter(([other]) => other !== name))}
            >
              <X />
            </Button>
          )}
        </div>
      ))}
    </fieldset>
  );
}
