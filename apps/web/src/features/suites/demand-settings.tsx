import type { SuiteSettings } from "@crosscheck/core/suites/suite";
import type { ReactNode } from "react";
import { OptionControl } from "@/features/plan/option-control";
import type { OptionField } from "@/features/plan/option-fields";
import { Card } from "@/ui/card";
import { Checkbox } from "@/ui/checkbox";

type Settings = Pick<SuiteSettings, "waive" | "readDemands">;

const waived: OptionField = {
  name: "waive",
  label: "Waived demands",
  hint: "Exact words of a task or system prompt that need no check, in every case that has them.",
  kind: "lines",
  choices: [],
  fallback: undefined,
};

export function DemandSettings({
  settings,
  onChange,
}: {
  settings: Settings;
  onChange(changes: Settings): void;
}): ReactNode {
  return (
    <Card title="Demands of every case">
      <div className="space-y-4 p-4">
        <OptionControl
          field={waived}
          value={settings.waive ?? undefined}
          onChange={(lines) => onChange({ waive: Array.isArray(lines) ? lines : null })}
        />
        <Checkbox
          checked={settings.readDemands === false}
          hint="No demand is read from the tasks. Each case is held to its checks and the suite's, unless it says otherwise."
          onChange={(only) => onChange({ readDemands: only ? false : null })}
        >
          Own checks only
        </Checkbox>
      </div>
    </Card>
  );
}
