import { isLocalUrl } from "@crosscheck/providers/is-local-url";
import type { EndpointSummary } from "@crosscheck/server/models/manage-endpoints";
import type { ReactNode } from "react";
import { InputField, SelectField } from "@/ui/field";
import { Notice } from "@/ui/notice";
import type { FieldsProps } from "./endpoint-form";
import { HeadersField } from "./headers-field";
import { presets } from "./presets";

const examples = { openai: "https://host/v1", anthropic: "https://host", ollama: "http://gpu-box:11434" };
const verbatim = { spellCheck: false, autoCapitalize: "none", autoComplete: "off" };

export function AddressFields({
  form,
  change,
  saved,
}: FieldsProps & { saved: EndpointSummary | null }): ReactNode {
  const hasKey = saved !== null && saved.key !== "none";
  const mustRetype = form.keepsKey && (form.url.trim() !== saved?.url || saved.key === "unreadable");
  const inTheClear =
    (form.apiKey || form.keepsKey || form.headers || form.keepsHeaders) &&
    /^http:\/\/[^/]+/.test(form.url) &&
    !isLocalUrl(form.url);
  const keyHint = mustRetype
    ? "Enter it again: the saved key works only for the address and the secret that it was saved with."
    : form.keepsKey
      ? "Leave it empty to keep the saved key."
      : `Stored encrypted and never shown again. A local server may need none.${form.kind === "ollama" ? " For a proxy's basic authentication, write user:password." : ""}`;
  return (
    <>
      {!saved && (
        <div className="grid gap-3 sm:grid-cols-2">
          <SelectField
            label="Provider"
            onChange={({ target }) => {
              const { name, kind, url } = presets[target.selectedIndex] ?? presets[0];
              // A key that was typed for one provider must not go to the next.
              change({ name, kind, url, apiKey: "", headers: "", vendor: "", tools: true });
            }}
          >
            {presets.map(({ label }) => (
              <option key={label}>{label}</option>
            ))}
          </SelectField>
          <InputField
            label="Name"
            hint={`Its models are written ${form.name || "name"}/model.`}
            {...verbatim}
            required
            maxLength={40}
            value={form.name}
            onChange={({ target }) => change({ name: target.value.toLowerCase() })}
          />
        </div>
      )}
      <InputField
        label="Address"
        {...verbatim}
        required
        inputMode="url"
        placeholder={examples[form.kind]}
        value={form.url}
        onChange={({ target }) => change({ url: target.value })}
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
                onClick={() => change({ keepsKey: !form.keepsKey, apiKey: "" })}
              >
                {form.keepsKey ? "Remove the key" : "Keep the saved key"}
              </button>
            )}
          </>
        }
        type="password"
        // With "off", browsers fill in the person's own password.
        autoComplete="new-password"
        placeholder={form.keepsKey && !mustRetype ? "Saved" : undefined}
        value={form.apiKey}
        onChange={({ target }) => change({ apiKey: target.value })}
      />
      <HeadersField {...{ form, change, saved }} />
      <Notice tone="warning">
        {inTheClear && "Over http, the key, the headers and every task travel unencrypted."}
      </Notice>
    </>
  );
}
