import { z } from "zod";
import { limits } from "../limits";
import type { ToolDefinition } from "../models/model";

const nameRule = "A tool needs a name of at most 128 letters, digits, dots, hyphens and underscores.";
const jsonSchema = z.record(z.string(), z.unknown());

const described = z.strictObject({
  name: z
    .string(nameRule)
    .regex(/^[\w.-]{1,128}$/, nameRule)
    .optional()
    .describe("What the model calls it by."),
  description: z.string().optional().describe("Tells the model when to use it."),
  parameters: jsonSchema.optional().describe("The JSON Schema of its arguments."),
  strict: z.boolean().optional().describe("As in OpenAI's form."),
  result: z
    .unknown()
    .optional()
    .describe("What every call gets back, after which the model goes on. Without it a call ends the draft."),
});

const toolSchema = described
  .extend({
    type: z.enum(["function", "custom"]).optional().describe("As in OpenAI's and Anthropic's forms."),
    function: described.optional().describe("The fields above, where OpenAI's Chat form has them."),
    input_schema: jsonSchema.optional().describe("Anthropic's name for `parameters`."),
  })
  .refine((tool) => nameOf(tool) !== "", nameRule);

/** In OpenAI Chat, OpenAI Responses or Anthropic form. */
export const toolsSchema = z
  .array(toolSchema, "The tools must be a list.")
  .max(limits.tools)
  .refine((tools) => new Set(tools.map(nameOf)).size === tools.length, "Two tools have one name.")
  .refine((tools) => JSON.stringify(tools).length <= limits.context, "The tools are too long.");

export type GivenTool = z.infer<typeof toolSchema>;

function nameOf(tool: { name?: string; function?: { name?: string } }): string {
  return tool.function?.name ?? tool.name ?? "";
}

export interface CaseTool {
  definition: ToolDefinition;
  /** Null where a call is itself the answer. */
  result: string | null;
}

export function readTools(tools: GivenTool[] = []): CaseTool[] {
  return tools.map((tool) => {
    const { description = "", parameters, input_schema, strict, result } = { ...tool, ...tool.function };
    const schema = parameters ?? input_schema ?? { type: "object", properties: {} };
    return {
      definition: { name: nameOf(tool), description, parameters: schema, ...(strict && { strict }) },
      result: result === undefined ? null : typeof result === "string" ? result : JSON.stringify(result),
    };
  });
}
