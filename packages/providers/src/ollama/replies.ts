import { z } from "zod";
import { tokenCount } from "../token-count";

// Ollama leaves out every field whose value is zero or empty, and servers that imitate it leave out more.

const bytes = z.int().nonnegative().nullish().catch(null);

export const versionReply = z.object({ version: z.string().nullish() });

const tag = z.object({
  name: z.string().nullish(),
  model: z.string().nullish(),
  digest: z.string().nullish(),
  size: bytes,
});

/** The field is always there, which tells an Ollama without models from any other server of JSON. */
export const tagsReply = z.object({ models: z.array(tag).nullable() });

export const showReply = z.object({
  modelfile: z.string().nullish(),
  remote_host: z.string().nullish(),
  template: z.string().nullish(),
  capabilities: z.array(z.string()).nullish(),
  details: z.object({ family: z.string().nullish() }).nullish(),
  model_info: z.record(z.string(), z.unknown()).nullish(),
});
export type ShowReply = z.infer<typeof showReply>;

const toolCall = z.object({
  id: z.string().nullish(),
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
});

export const chatLine = z.object({
  model: z.string().nullish(),
  message: z
    .object({
      content: z.string().nullish(),
      thinking: z.string().nullish(),
      tool_calls: z.array(toolCall).nullish(),
    })
    .nullish(),
  done: z.boolean().nullish(),
  done_reason: z.string().nullish(),
  prompt_eval_count: tokenCount,
  prompt_eval_cached_count: tokenCount,
  eval_count: tokenCount,
});
export type ChatLine = z.infer<typeof chatLine>;

export const progressLine = z.object({ status: z.string().default(""), completed: bytes, total: bytes });
