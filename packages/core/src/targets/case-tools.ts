import { toldPath } from "../case/plan";
import type { CaseTool } from "../case/tools";
import type { ToolStep } from "../case/transcript";
import type { Model, ToolCall } from "../models/model";
import { ModelError } from "../models/model-error";
import { chosenTool } from "../models/producer-settings";
import { writeFileTool } from "./draft-files";
import { type Brief, TargetError } from "./target";

export function requireTools({ info }: Model, tools: CaseTool[], toolChoice: string | undefined): void {
  if (tools.length > 0 && !info.tools)
    throw new ModelError(
      "tools-rejected",
      `${info.id} cannot use the case's tools. Choose a model that can.`,
      {
        retryable: false,
      },
    );
  const name = chosenTool({ toolChoice });
  const candidates = tools.filter(({ definition }) => name === undefined || definition.name === name);
  if ((name !== undefined || toolChoice === "required") && candidates.length === 0)
    throw new TargetError("rejected", `toolChoice is "${toolChoice}", but the case has no such tool.`);
}

/** Beside a case's tools or JSON mode, `write_file` would change what is tested, so it takes a task that wants a file. */
export function writesFiles({ asIs, plan, settings }: Brief, tools: CaseTool[]): boolean {
  if (asIs || tools.some(({ definition }) => definition.name === writeFileTool.name)) return false;
  return toldPath(plan) !== null || (tools.length === 0 && !settings.json);
}

/** Null where the call is itself the answer. */
export function cannedResult(tools: CaseTool[], { name }: ToolCall): ToolStep["result"] {
  const tool = tools.find(({ definition }) => definition.name === name);
  if (!tool) return { text: "Error: there is no such tool.", isError: true };
  return tool.result === null ? null : { text: tool.result };
}
