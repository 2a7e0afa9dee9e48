import type { ReactNode } from "react";

interface CheckboxProps {
  name?: string;
  checked: boolean;
  onChange(checked: boolean): void;
  hint: string;
  children: ReactNode;
}

export function Checkbox({ name, checked, onChange, hint, children }: CheckboxProps): ReactNode {
  return (
    <label className="flex gap-2 text-sm">
      <input
        type="checkbox"
        name={name}
        className="mt-0.5 size-4 shrink-0 accent-accent"
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
      />
      <span>
        {children}
        <span className="block text-xs text-muted">{hint}</span>
      </span>
    </label>
  );
}
