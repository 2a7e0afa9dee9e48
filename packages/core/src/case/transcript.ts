import { z } from "zod";

const messageSchema = z.object({
  type: z.literal("message"),
  role: z.enum(["system", "user", "assistant"]),
  text: z.string(),
});

const toolResultSchema = z.object({
  text: z.string(),
  isError: z.boolean().optional().describe("Only where the source says whether the call failed."),
  exitCode: z.int().optional().describe("Only where the source gives one."),
});

const toolCallSchema = z.object({
  type: z.literal("tool"),
  name: z.string(),
  arguments: z.unknown().describe("Parsed JSON, or the text where it is none."),
  result: toolResultSchema.nullable().describe("Null when the transcript holds no answer to the call."),
  id: z.string().optional().describe("Only in messages that a target continues."),
  earlier: z
    .literal(true)
    .optional()
    .describe("Set where the case gave the call, and the target went on from it."),
  isAnswer: z
    .literal(true)
    .optional()
    .describe("Set where the draft ended in the call, for its caller to carry out."),
});

const gapSchema = z.object({
  type: z.literal("gap"),
  reason: z.string().describe("What is missing here, such as the turns that a summary replaced."),
});

/** The messages, tool calls and tool results behind a draft, in order, in one shape for every source. */
export const transcriptSchema = z.array(
  z.discriminatedUnion("type", [messageSchema, toolCallSchema, gapSchema]),
);

export type Transcript = z.infer<typeof transcriptSchema>;
export type ToolStep = z.infer<typeof toolCallSchema>;
