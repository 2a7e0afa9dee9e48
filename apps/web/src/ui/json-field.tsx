import { parsed } from "@crosscheck/core/parse/loose-json";
import { type ReactNode, useState } from "react";
import { TextareaField } from "./field";

interface JsonFieldProps<Value> {
  label: string;
  hint: string;
  placeholder: string;
  value: Value | null | undefined;
  /** Empty gives null. Text that is not JSON is given as it is, so that it is kept and the server refuses it. */
  onChange(value: Value | null): void;
}

const valueIn = (text: string): unknown => (text.trim() === "" ? null : parsed(text));

export function JsonField<Value>({ value, onChange, hint, ...field }: JsonFieldProps<Value>): ReactNode {
  const [typed, setTyped] = useState("");
  const isTyped = JSON.stringify(valueIn(typed)) === JSON.stringify(value ?? null);
  const stored = typeof value === "string" ? value : value ? JSON.stringify(value, null, 2) : "";
  return (
    <TextareaField
      {...field}
      hint={typeof value === "string" ? <span className="text-bad">This is not valid JSON yet.</span> : hint}
      className="[&_textarea]:font-mono [&_textarea]:text-xs"
      rows={3}
      spellCheck={false}
      style={{ fieldSizing: "content", minHeight: "4lh", maxHeight: "24rem" }}
      value={isTyped ? typed : stored}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(valueIn(target.value) as Value | null);
      }}
    />
  );
}
