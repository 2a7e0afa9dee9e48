import { gatewayVendors } from "@crosscheck/providers/endpoint";
import type { ReactNode } from "react";
import { Checkbox } from "@/ui/checkbox";
import { InputField, SelectField } from "@/ui/field";
import type { FieldsProps } from "./endpoint-form";

export function OptionFields({ form }: Pick<FieldsProps, "form">): ReactNode {
  // Ollama says which models take tools, and has no list prices.
  const compatible = form.values.kind !== "ollama";
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-2">
        <InputField
          label="Concurrency limit"
          hint="Calls at once, in all workers together."
          type="number"
          min={1}
          max={1000}
          placeholder="None"
          {...form.field("concurrency")}
        />
        {compatible && (
          <SelectField
            label="List prices"
            hint="For a gateway, choose who is behind it."
            {...form.field("vendor")}
          >
            <option value="">By its address</option>
            {Object.entries(gatewayVendors).map(([id, label]) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </SelectField>
        )}
      </div>
      {compatible && (
        <Checkbox
          {...form.check("tools")}
          hint="Without them, Crosscheck saves the reply when a task asks for a file."
        >
          Offer tools to its models
        </Checkbox>
      )}
    </>
  );
}
