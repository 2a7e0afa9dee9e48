import { scoreSchema } from "@crosscheck/core/judge/score";
import { callSchema } from "@crosscheck/core/ledger/call";
import { priceSchema } from "@crosscheck/core/ledger/price";
import { limits } from "@crosscheck/core/limits";
import { planningSchema } from "@crosscheck/core/planner/planning";
import { runFileSchema, verdictSchema } from "@crosscheck/core/run/run";
import type { Fault, RunEvent } from "@crosscheck/core/run/run-event";
import { claimSchema } from "@crosscheck/core/verifiers/claims/claim";
import { findingSchema } from "@crosscheck/core/verifiers/finding";
import { z } from "zod";
import { modelIdSchema } from "../platform/model-id-schema";
import { recordedPlanSchema } from "./recorded-plan";

const count = z.int().min(0).max(2_000_000_000);
const unknownOrCount = count.nullable();
const identifier = z.string().regex(/^[\w-]{1,100}$/);

export const tokenCounts = z.object({ inputTokens: unknownOrCount, outputTokens: unknownOrCount });

const modelInfo = z.object({
  id: modelIdSchema,
  weights: z.string().nullable(),
  architecture: z.string().nullable(),
  parameters: z.number().nullable(),
  tools: z.boolean(),
  thinking: z.boolean(),
  contextTokens: z.number().nullable(),
});

const callStart = callSchema.pick({ role: true, stage: true }).extend({
  number: count,
  draft: count,
  model: modelIdSchema,
  price: priceSchema.nullable(),
  local: z.boolean().optional(),
});

const callEnd = z.object({
  number: count,
  status: callSchema.shape.status.exclude(["pending"]),
  usage: tokenCounts.extend({
    cachedTokens: unknownOrCount,
    cacheWriteTokens: unknownOrCount,
    reasoningTokens: unknownOrCount,
  }),
  rawUsage: z.record(z.string(), z.unknown()).nullable(),
  costUsd: z.string().nullable(),
  durationMs: unknownOrCount,
  error: z.string().nullable(),
});

const draft = z.object({
  number: count,
  stage: z.enum(["produce", "repair", "revise", "given"]),
  reply: z.string(),
  thinking: z.string(),
  stop: z.enum(["finished", "length", "tool-limit"]).nullable(),
  usage: tokenCounts.extend({ estimate: count.optional() }),
  files: z
    .array(
      z.object({
        path: z
          .string()
          .max(limits.path)
          .regex(/^[^\0]+$/),
        content: z.string().max(limits.file),
        writtenBy: runFileSchema.shape.writtenBy,
      }),
    )
    .max(limits.files),
});

// Causes are only shown and grouped, so one that a newer command line knows does no harm.
const fault = z.object({
  cause: identifier.transform((cause) => cause as Fault["cause"]),
  message: z.string(),
});

const score = scoreSchema.refine(
  ({ judge, rubric, composite, criteria }) =>
    !/[\p{Cc}\p{Cs}]/u.test([judge, rubric.id, ...criteria.map(({ id }) => id)].join("")) &&
    count.safeParse(rubric.version).success &&
    criteria.length > 0 &&
    [composite, ...criteria.map((criterion) => criterion.score)].every((value) => value >= 0 && value <= 10),
  "The score is not one that a judge can give.",
);

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

/** Every event of a first attempt, as it comes from the command line. */
export const recordedEventSchema: z.ZodType<RunEvent> = z.discriminatedUnion("type", [
  event("models-opened", {
    producer: modelInfo.nullable(),
    judges: z.array(modelInfo),
    warnings: z.array(z.string()),
  }),
  event("planned", { ...planningSchema.shape, plan: recordedPlanSchema, planner: modelIdSchema.nullable() }),
  event("call-started", { call: callStart }),
  event("call-ended", { call: callEnd }),
  event("answered-as", { model: z.string(), name: z.string() }),
  event("drafted", { draft }),
  event("verified", {
    draft: count,
    findings: z.array(findingSchema.extend({ verifier: identifier })),
    claims: z.array(claimSchema),
  }),
  event("judge-unreadable", {
    draft: count,
    judge: z.string(),
    problem: z.string(),
    reply: z.string(),
    thought: z.boolean(),
  }),
  event("judge-requoted", { draft: count, score, problem: z.string(), thought: z.boolean() }),
  event("voted", { draft: count, score, thought: z.boolean() }),
  event("abstained", { draft: count, judge: z.string(), fault, score: score.optional() }),
  event("scored", { draft: count, score }),
  event("faulted", { fault }),
  event("ended", {
    ending: z.object({
      verdict: verdictSchema.nullable(),
      reason: z.string(),
      cause: identifier.nullable(),
      draft: unknownOrCount,
    }),
  }),
]);
