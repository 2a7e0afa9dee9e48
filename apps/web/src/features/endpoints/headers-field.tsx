import type { EndpointSummary } from "@crosscheck/server/models/manage-endpoints";
import type { ReactNode } from "react";
import { Field } from "@/ui/field";
import type { FieldsProps } from "./endpoint-form";

export function HeadersField({
  form,
  change,
  saved,
}: FieldsProps & { saved: EndpointSummary | null }): ReactNode {
  const { keepsHeaders } = form;
  const mustRetype = keepsHeaders && (form.url.trim() !== saved?.url || saved.headers === "unreadable");
  const hint = mustRetype
    ? "Enter them again: the saved headers work only for the address and the secret that they were saved with."
    : keepsHeaders
      ? "Leave it empty to keep the saved headers. What you enter replaces them all."
      : "Optional, one a line. Stored encrypted and never shown again.";
  const example = form.kind === "anthropic" ? "anthropic-workspace-id: wrkspc_…" : "Name: value";
  return (
    <Field
      label="Extra headers"
      hint={
        <>
          {hint}{" "}
          {saved && saved.headers !== "none" && (
            <button
              type="button"
              className="link"
              onClick={() => change({ keepsHeaders: !keepsHeaders, headers: "" })}
            >
              {keepsHeaders ? "Remove the headers" : "Keep the saved headers"}
            </button>
          )}
        </>
      }
    >
      {(control) => (
        <textarea
          {...control}
          rows={2}
          spellCheck={false}
          autoCapitalize="none"
          autoComplete="off"
          placeholder={keepsHeaders && !mustRetype ? "Saved" : example}
          value={form.headers}
          onChange={({ target }) => change({ headers: target.value })}
        />
      )}
    </Field>
  );
}
