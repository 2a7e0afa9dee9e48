import type { ReactNode } from "react";
import { TextareaField } from "@/ui/field";

interface TextFieldProps {
  label: string;
  hint?: ReactNode;
  placeholder?: string;
  rows?: number;
  value: string | null | undefined;
  /** An emptied field gives null. */
  onChange(value: string | null): void;
}

/** A text area that grows with its text. */
export function TextField({ rows = 2, value, onChange, ...field }: TextFieldProps): ReactNode {
  return (
    <TextareaField
      {...field}
      rows={rows}
      style={{ fieldSizing: "content", minHeight: `calc(${rows}lh + 0.875rem)`, maxHeight: "24rem" }}
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value || null)}
    />
  );
}
