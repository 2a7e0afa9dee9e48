import type { GivenCheck } from "@crosscheck/core/suites/fill-check";
import type { ReactNode } from "react";
import { OptionControl } from "./option-control";
import type { OptionField } from "./option-fields";

function field(name: string, kind: OptionField["kind"], label: string, hint: string): OptionField {
  return { name, kind, label, hint, choices: [], fallback: undefined };
}

const not = field("not", "flag", "Must not hold", "Passes where the check would fail, and the reverse.");
const weight = field(
  "weight",
  "number",
  "Weight",
  "Its share in the mean. By default 1. With 0 it never fails.",
);
const passAt = field("passAt", "number", "Pass mark, 0 to 1", "Without one, every test must pass.");

interface ModifierFieldsProps {
  check: GivenCheck;
  /** Whether it is a hidden test that covers no demand. */
  weighed: boolean;
  onChange(check: GivenCheck): void;
}

export function ModifierFields({ check, weighed, onChange }: ModifierFieldsProps): ReactNode {
  return [not, ...(weighed || check.weight !== undefined ? [weight] : [])].map((shown) => (
    <OptionControl
      key={shown.name}
      field={shown}
      value={shown === not ? check.not : check.weight}
      onChange={(value) => onChange({ ...check, [shown.name]: value })}
    />
  ));
}

interface PassAtFieldProps {
  value: number | null | undefined;
  onChange(passAt: number | null): void;
}

export function PassAtField({ value, onChange }: PassAtFieldProps): ReactNode {
  return (
    <div className="flex items-end gap-3">
      <div className="w-32 shrink-0">
        {/* A slip stays text, so that the server refuses it by name. */}
        <OptionControl
          field={passAt}
          value={value ?? undefined}
          onChange={(typed) => onChange((typed as number) ?? null)}
        />
      </div>
      <p className="text-xs text-muted">The weighted mean that the hidden tests must reach. {passAt.hint}</p>
    </div>
  );
}
