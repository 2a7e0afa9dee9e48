import { z } from "zod";

const toolName = z.string().min(1).describe("A tool's name, in which `*` stands for any characters.");

const callSchema = z.strictObject({
  tool: toolName,
  arguments: z.record(z.string(), z.json()).optional().describe("Values that the arguments must include."),
});

const callsSchema = z.array(z.union([toolName, callSchema])).max(100);

/** What a case says about an agent's tools. */
export const toolRulesSchema = z.strictObject({
  backs: z
    .array(
      z.strictObject({
        claim: z.string().trim().min(1).describe("Words that make the claim, such as `refunded`."),
        tool: toolName,
      }),
    )
    .max(100)
    .optional()
    .meta({ title: "Backs", description: "Which tool backs which claim." }),
  required: callsSchema
    .optional()
    .meta({ title: "Required", description: "Calls that must have succeeded." }),
  forbidden: callsSchema
    .optional()
    .meta({ title: "Forbidden", description: "Calls that must not have been tried." }),
  order: callsSchema.optional().meta({
    title: "Order",
    description: "None of these may be called until the one before it has succeeded.",
  }),
});

export type ToolRules = z.infer<typeof toolRulesSchema>;
export type CallRule = z.infer<typeof callSchema>;

/** Whether a tool's name fits a rule's, in which `*` stands for any characters. */
export function isToolNamed(name: string, pattern: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return name === pattern;
  let end = name.startsWith(first) ? first.length : -1;
  for (const part of rest) {
    const index = end < 0 ? -1 : name.indexOf(part, end);
    end = index < 0 ? -1 : index + part.length;
  }
  return end >= 0 && name.slice(end).endsWith(last);
}
