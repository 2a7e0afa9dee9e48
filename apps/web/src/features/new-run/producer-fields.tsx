import {
  type ProducerSettings,
  producerSettingsSchema,
  reasoningEfforts,
} from "@crosscheck/core/models/producer-settings";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { parseJson } from "@crosscheck/core/parse/parse-json";
import type { ReactNode } from "react";
import type { HasFields } from "@/host/use-form";
import { InputField, SelectField, TextareaField } from "@/ui/field";
import { Fold } from "@/ui/fold";
import { numberIn } from "./setting-fields";

const names = ["temperature", "seed", "reasoningEffort", "json", "more"] as const;

export type ProducerForm = Partial<Record<(typeof names)[number], string>>;

/** The fields to add to a run's or a batch's request. */
export function producerSettingsIn(form: ProducerForm): ProducerSettings {
  const { temperature = "", seed = "", reasoningEffort, json, more = "" } = form;
  const fields = {
    temperature: numberIn(temperature),
    seed: numberIn(seed),
    reasoningEffort,
    json: json && true,
  };
  const others = more.trim() === "" ? {} : parseJson(more, "The text in More settings");
  return parseInput(producerSettingsSchema.strict(), {
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined && value !== "")),
    ...parseInput(producerSettingsSchema.strict(), others, "More settings are not valid"),
  });
}

export function producerForm({
  temperature,
  seed,
  reasoningEffort,
  ...rest
}: ProducerSettings): ProducerForm {
  const { json, ...others } = rest;
  const more = json === true ? others : rest;
  return {
    temperature: String(temperature ?? ""),
    seed: String(seed ?? ""),
    reasoningEffort,
    json: json === true ? "json" : "",
    more: Object.keys(more).length > 0 ? JSON.stringify(more) : "",
  };
}

export function ProducerFields({
  form,
}: {
  form: HasFields<`producerSettings.${keyof ProducerForm}`>;
}): ReactNode {
  const field = (name: keyof ProducerForm): ReturnType<typeof form.field> =>
    form.field(`producerSettings.${name}`);
  const set = names.filter((name) => field(name).value).length;
  return (
    <Fold title="Temperature, seed and format" note={set > 0 && `${set} set`}>
      <div className="grid grid-cols-2 gap-3 xl:grid-cols-4">
        <InputField
          label="Temperature"
          hint="0 to 2"
          type="number"
          min={0}
          max={2}
          step="any"
          {...field("temperature")}
        />
        <InputField label="Seed" hint="Each repeat adds 1" type="number" min={0} {...field("seed")} />
        <SelectField label="Reasoning effort" {...field("reasoningEffort")}>
          <option value="">The model's own</option>
          {reasoningEfforts.map((effort) => (
            <option key={effort}>{effort}</option>
          ))}
        </SelectField>
        <SelectField label="Reply format" {...field("json")}>
          <option value="">Any</option>
          <option value="json">JSON</option>
        </SelectField>
      </div>
      <TextareaField
        label="More settings"
        hint="As JSON: topP, topK, stop, frequencyPenalty, presencePenalty, toolChoice, or a schema as json."
        className="[&_textarea]:font-mono [&_textarea]:text-xs"
        rows={2}
        spellCheck={false}
        placeholder='{"topP": 0.9, "stop": ["END"]}'
        {...field("more")}
      />
    </Fold>
  );
}
