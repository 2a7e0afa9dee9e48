import type { GivenTool } from "@crosscheck/core/case/tools";
import type { ReactNode } from "react";
import { JsonField } from "@/ui/json-field";

export function ToolsField(props: {
  value: GivenTool[] | null | undefined;
  onChange(tools: GivenTool[] | null): void;
}): ReactNode {
  return (
    <JsonField
      {...props}
      label="Tools"
      hint={`In OpenAI's or Anthropic's form. With a "result" the model gets it and goes on. Without one, a call is the answer.`}
      placeholder='[{"name": "weather", "parameters": {"type": "object"}, "result": "Rain"}]'
    />
  );
}
