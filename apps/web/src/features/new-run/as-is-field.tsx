import type { ReactNode } from "react";
import { Checkbox } from "@/ui/checkbox";

export function AsIsField(props: { checked: boolean; onChange(checked: boolean): void }): ReactNode {
  return (
    <Checkbox
      {...props}
      hint="Exactly as written, with no added text or tool. Nothing is repaired or revised."
    >
      Send the prompt as is
    </Checkbox>
  );
}
