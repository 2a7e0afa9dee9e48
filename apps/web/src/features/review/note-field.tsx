import type { ReactNode } from "react";
import { keepText, useKeptText } from "@/host/kept-text";
import { TextareaField } from "@/ui/field";

interface NoteFieldProps {
  /** A note belongs to no one form: the decision bar and the dialogs show the same one. */
  textKey: string;
  label: string;
  required: boolean;
}

export function NoteField({ textKey, ...field }: NoteFieldProps): ReactNode {
  const text = useKeptText(textKey);
  return (
    <TextareaField
      {...field}
      rows={3}
      value={text}
      onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
      onChange={({ target }) => keepText(textKey, target.value.trimStart())}
    />
  );
}
