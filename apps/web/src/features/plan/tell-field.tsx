import type { ReactNode } from "react";
import { Checkbox } from "@/ui/checkbox";

/** Whether a check is an instruction or a test. */
export function TellField({ told, onChange }: { told: boolean; onChange(told: boolean): void }): ReactNode {
  return (
    <div className="col-span-full">
      <Checkbox
        checked={told}
        hint="Adds it to the prompt and repairs a draft that fails it. Otherwise it is a hidden test."
        onChange={onChange}
      >
        Tell the producer
      </Checkbox>
    </div>
  );
}
