import type { ReactNode } from "react";
import { TextareaField } from "@/ui/field";
import type { FieldsProps } from "./endpoint-form";

export function HeadersField({ form, saved }: FieldsProps): ReactNode {
  const { values } = form;
  const { keepsHeaders } = values;
  const mustRetype = keepsHeaders && (values.url.trim() !== saved?.url || saved.headers === "unreadable");
  const hint = mustRetype
    ? "Enter them again: the saved headers work only for the address and the secret that they were saved with."
    : keepsHeaders
      ? "Leave it empty to keep the saved headers. What you enter replaces them all."
      : "Optional, one a line. Stored encrypted and never shown again.";
  const example = values.kind === "anthropic" ? "anthropic-workspace-id: wrkspc_…" : "Name: value";
  return (
    <TextareaField
      label="Extra headers"
      hint={
        <>
          {hint}{" "}
          {saved && saved.headers !== "none" && (
            <button
              type="button"
              className="link"
              onClick={() => form.change({ keepsHeaders: !keepsHeaders, headers: "" })}
            >
              {keepsHeaders ? "Remove the headers" : "Keep the saved headers"}
            </button>
          )}
        </>
      }
      rows={2}
      spellCheck={false}
      autoCapitalize="none"
      autoComplete="off"
      placeholder={keepsHeaders && !mustRetype ? "Saved" : example}
      {...form.field("headers")}
    />
  );
}
