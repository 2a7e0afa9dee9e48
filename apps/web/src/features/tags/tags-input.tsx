import { formatTags, parseTypedTags, type Tags } from "@crosscheck/core/case/tags";
import { type ReactNode, useState } from "react";
import { InputField } from "@/ui/field";

/** The tags in a text, or else what is wrong with it. */
export function readTyped(text: string): Tags | string {
  try {
    return parseTypedTags(text);
  } catch (error) {
    return (error as Error).message;
  }
}

interface TagsInputProps {
  value: Tags | null | undefined;
  onChange(tags: Tags | null): void;
  hint?: string;
}

/** While its text cannot be read, the form keeps the last tags that could, and is not sent. */
export function TagsInput({ value, onChange, hint }: TagsInputProps): ReactNode {
  const stored = formatTags(value, ", ");
  const [typed, setTyped] = useState({ text: stored, stored });
  const text = typed.stored === stored ? typed.text : stored;
  const read = readTyped(text);
  return (
    <InputField
      label="Tags"
      hint={hint ?? "To filter and group runs and costs by. No model sees them."}
      placeholder="feature=search, customer=acme"
      ref={(input) => input?.setCustomValidity(typeof read === "string" ? read : "")}
      value={text}
      onChange={({ target }) => {
        const tags = readTyped(target.value);
        setTyped({ text: target.value, stored: typeof tags === "string" ? stored : formatTags(tags, ", ") });
        if (typeof tags !== "string") onChange(Object.keys(tags).length > 0 ? tags : null);
      }}
    />
  );
}
