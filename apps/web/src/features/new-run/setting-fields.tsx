import type { ReactNode } from "react";
import type { HasFields } from "@/host/use-form";
import { Checkbox } from "@/ui/checkbox";
import { InputField } from "@/ui/field";
import { Fold } from "@/ui/fold";

const fields = [
  { name: "threshold", label: "Pass at score", hint: "8 of 10 by default", step: 0.1, min: 0, max: 10 },
  { name: "criterionFloor", label: "Lowest criterion", hint: "5 of 10 by default", min: 0, max: 10 },
  { name: "rounds", label: "Rounds of judging", hint: "3 by default", min: 1, max: 10 },
  { name: "maxOutputTokens", label: "Tokens per reply", hint: "4,096 by default", min: 1, max: 200_000 },
] as const;

type Name = (typeof fields)[number]["name"];

export type SettingsForm = Record<Name, string>;

export const noSettings: SettingsForm = {
  threshold: "",
  criterionFloor: "",
  rounds: "",
  maxOutputTokens: "",
};

export const numberIn = (text: string): number | undefined => (text.trim() === "" ? undefined : Number(text));

/** The fields to add to a run's or a batch's request. */
export function settingsOf(settings: SettingsForm): Partial<Record<Name, number>> {
  return Object.fromEntries(Object.entries(settings).map(([name, text]) => [name, numberIn(text)]));
}

interface SettingFieldsProps {
  form: HasFields<`settings.${Name}`>;
  /** Leaves out what only a producer needs. */
  verifying: boolean;
}

export function SettingFields({ form, verifying }: SettingFieldsProps): ReactNode {
  const changed = fields.filter(({ name }) => form.field(`settings.${name}`).value).length;
  return (
    <Fold title="Threshold and limits" note={changed > 0 && `${changed} changed`}>
      <div className="grid grid-cols-2 gap-3 xl:grid-cols-4">
        {fields.slice(0, verifying ? 2 : undefined).map((field) => (
          <InputField key={field.name} type="number" {...field} {...form.field(`settings.${field.name}`)} />
        ))}
      </div>
    </Fold>
  );
}

export function AsIsField(props: {
  name: string;
  checked: boolean;
  onChange(checked: boolean): void;
}): ReactNode {
  return (
    <Checkbox
      {...props}
      hint="Exactly as written, with no added text or tool. Nothing is repaired or revised."
    >
      Send the prompt as is
    </Checkbox>
  );
}
