import { z } from "zod";
import { appliedPriceSchema } from "./price";

export const stageSchema = z
  .enum(["plan", "produce", "repair", "revise", "judge", "estimate", "embed"])
  .describe(
    "`plan`: the planner read the task. `estimate`: the producer was asked how many tokens it had used. `embed`: texts were embedded for a check.",
  );

export const sourceSchema = z
  .enum(["provider", "client"])
  .describe(
    "`client`: the call was made elsewhere or by a service, and its counts are the word of whoever sent them.",
  );

export const callSchema = z.object({
  id: z.string().optional().describe("Its id in the server's ledger."),
  number: z.int().describe("From 1, within the attempt."),
  role: z.enum(["producer", "judge", "planner"]),
  stage: stageSchema,
  draft: z.int().describe("The draft that the call wrote or judged. 0 for the planner."),
  model: z.string(),
  source: sourceSchema,
  status: z
    .enum(["pending", "completed", "failed", "cancelled", "interrupted"])
    .describe(
      "`interrupted`: the worker stopped before the reply came. `cancelled` with an `error`: its draft ran away and was stopped.",
    ),
  inputTokens: z.int().nullable().describe("The provider's count. Null when it reported none."),
  cachedTokens: z.int().nullable().describe("The part of the input that was read from a cache."),
  cacheWriteTokens: z.int().nullable().describe("The part of the input that was written to a cache."),
  outputTokens: z
    .int()
    .nullable()
    .describe("The provider's count, thinking included. Null when it reported none."),
  reasoningTokens: z.int().nullable().describe("The part of the output that was thinking."),
  price: appliedPriceSchema.nullable().describe("The price applied. Null when the model had none."),
  costUsd: z.string().nullable().describe("A decimal string. Null when the price or a count is unknown."),
  durationMs: z.int().nullable(),
  error: z.string().nullable(),
});

export type Call = z.infer<typeof callSchema>;
