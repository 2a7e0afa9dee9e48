import { z } from "zod";
import { transcriptSchema } from "../case/transcript";
import { limits } from "../limits";
import { countSchema, usageSchema } from "../models/model";

const fileSchema = z.object({
  /** Inside the workspace. */
  path: z
    .string()
    .max(limits.path)
    .regex(/^[^\0]+$/),
  content: z.string().max(limits.file),
  writtenBy: z.enum(["model", "pipeline", "outside"]),
});

export const draftSchema = z.object({
  /** From 1, within the attempt. */
  number: countSchema,
  stage: z.enum(["produce", "repair", "revise", "given"]),
  /** Without its thinking, end tokens and terminal codes. */
  reply: z.string(),
  /** The reply as it came. It is kept only where the plan reads it so. */
  raw: z.string().optional(),
  /** What the case's transform made of `raw`. `reply` is then that value as text. */
  transformed: z.union([z.object({ error: z.string() }), z.object({ value: z.unknown() })]).optional(),
  thinking: z.string(),
  /** Why generation ended. Null for an output made elsewhere. */
  stop: z.enum(["finished", "length", "tool-limit", "runaway"]).nullable(),
  /** With `runaway`: why it was stopped as it streamed, as a clause. */
  stopReason: z.string().optional(),
  /** The provider's counts, and the model's own `estimate` of the output if it was asked. */
  usage: usageSchema
    .pick({ inputTokens: true, outputTokens: true })
    .extend({ estimate: countSchema.optional() }),
  /** Every file that the run has written so far, as it stood after this draft. */
  files: z.array(fileSchema).max(limits.files),
  /** Absent where it is not known. It may leave out the prompt and a lone reply, which `wholeTranscript` puts back. */
  transcript: transcriptSchema.optional(),
  /** What a service says that it retrieved. It counts as the case's context does. */
  context: z.array(z.object({ name: z.string(), content: z.string() })).optional(),
  /** Set where no feedback could reach its target, so that asking again would only be a second chance. */
  final: z.literal(true).optional(),
});

export type Draft = z.infer<typeof draftSchema>;
export type DraftFile = z.infer<typeof fileSchema>;
export type ProducerStage = Exclude<Draft["stage"], "given">;

/** What the producer wrote, where a transform has made another reply of it. */
export function ownReply({ reply, raw, transformed }: Pick<Draft, "reply" | "raw" | "transformed">): string {
  return (transformed && raw) ?? reply;
}
