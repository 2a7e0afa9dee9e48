import { isLocalUrl } from "@crosscheck/providers/is-local-url";
import type { ReactNode } from "react";
import { InputField, SelectField, TextareaField } from "@/ui/field";
import { Notice } from "@/ui/notice";
import type { FieldsProps } from "./endpoint-form";
import { presets } from "./presets";

const examples = { openai: "https://host/v1", anthropic: "https://host", ollama: "http://gpu-box:11434" };
const verbatim = { spellCheck: false, autoCapitalize: "none", autoComplete: "off" };

export function AddressFields({ form, saved }: FieldsProps): ReactNode {
  const { values } = form;
  const hasKey = saved !== null && saved.key !== "none";
  const mustRetype = values.keepsKey && (values.url.trim() !== saved?.url || saved.key === "unreadable");
  const inTheClear =
    (values.apiKey || values.keepsKey || values.headers || values.keepsHeaders) &&
    /^http:\/\/[^/]+/.test(values.url) &&
    !isLocalUrl(values.url);
  const keyHint = mustRetype
    ? "Enter it again: the saved key works only for the address and the secret that it was saved with."
    : values.keepsKey
      ? "Leave it empty to keep the saved key."
      : `Stored encrypted and never shown again. A local server may need none.${values.kind === "ollama" ? " For a proxy's basic authentication, write user:password." : ""}`;
  return (
    <>
      {!saved && (
        <div className="grid gap-3 sm:grid-cols-2">
          <SelectField
            label="Provider"
            onChange={({ target }) => {
              const { name, kind, url } = presets[target.selectedIndex] ?? presets[0];
              // A key that was typed for one provider must not go to the next.
              form.change({ name, kind, url, apiKey: "", headers: "", vendor: "", tools: true });
            }}
          >
            {presets.map(({ label }) => (
              <option key={label}>{label}</option>
            ))}
          </SelectField>
          <InputField
            label="Name"
            hint={`Its models are written ${values.name || "name"}/model.`}
            {...verbatim}
            required
            maxLength={40}
            {...form.field("name")}
            onChange={({ target }) => form.change({ name: target.value.toLowerCase() })}
          />
        </div>
      )}
      <InputField
        label="Address"
        {...verbatim}
        required
        inputMode="url"
        placeholder={examples[values.kind]}
        {...form.field("url")}
      />
      <InputField
        label="Key"
        hint={
          <>
            {keyHint}{" "}
            {hasKey && (
              <button
                type="button"
                className="link"
                onClick={() => form.change({ keepsKey: !values.keepsKey, apiKey: "" })}
              >
                {values.keepsKey ? "Remove the key" : "Keep the saved key"}
              </button>
            )}
          </>
        }
        type="password"
        // With "off", browsers fill in the person's own password.
        autoComplete="new-password"
        placeholder={values.keepsKey && !mustRetype ? "Saved" : undefined}
        {...form.field("apiKey")}
      />
      <HeadersField form={form} saved={saved} />
      <Notice tone="warning">
        {inTheClear && "Over http, the key, the headers and every task travel unencrypted."}
      </Notice>
    </>
  );
}

function HeadersField({ form, saved }: FieldsProps): ReactNode {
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
