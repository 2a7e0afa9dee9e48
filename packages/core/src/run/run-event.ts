import { z } from "zod";
import { scoreSchema } from "../judge/score";
import { callEventSchema, type TextEvent } from "../ledger/call-events";
import { countSchema, modelIdSchema, modelInfoSchema } from "../models/model";
import type { ModelErrorKind } from "../models/model-error";
import { planningSchema } from "../planner/planning";
import { draftSchema } from "../targets/draft";
import type { TargetError } from "../targets/target";
import { reportedClaimSchema } from "../verifiers/claims/claim";
import { findingSchema } from "../verifiers/finding";
import { unsourcedSchema } from "../verifiers/unsourced/find-unsourced";
import { verdictSchema } from "./run";

type FaultCause =
  | ModelErrorKind
  | TargetError["kind"]
  | "budget"
  | "same-weights"
  | "judge-unreadable"
  | "judge-evidence"
  | "panel-incomplete"
  | "nothing-to-judge"
  | "internal";

const identifier = z.string().regex(/^[\w-]{1,100}$/);

const fault = z.object({
  // Causes are only shown and grouped, so one that a newer command line knows does no harm.
  cause: identifier.transform((cause) => cause as FaultCause),
  message: z.string(),
});

const ending = z.object({
  /** Null when the run was cancelled. */
  verdict: verdictSchema.nullable(),
  reason: z.string(),
  /** What kept the run from passing: a verifier's id, `score`, `panel-split`, `unchecked`, or a fault's cause. */
  cause: identifier.nullable(),
  /** The delivered draft. */
  draft: countSchema.nullable(),
});

const sentBack = z.object({
  /** This note and those of earlier attempts, which all still apply. */
  notes: z.array(z.string()),
  /** The draft that was sent back, which is draft 0 of this attempt. Null when that attempt had made none. */
  previous: draftSchema.nullable(),
});

const score = scoreSchema.refine(
  ({ judge, rubric, composite, criteria }) =>
    !/[\p{Cc}\p{Cs}]/u.test([judge, rubric.id, ...criteria.map(({ id }) => id)].join("")) &&
    countSchema.safeParse(rubric.version).success &&
    criteria.length > 0 &&
    [composite, ...criteria.map((criterion) => criterion.score)].every((value) => value >= 0 && value <= 10),
  "The score is not one that a judge can give.",
);

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

/** `thought` says whether the judge was left to think. */
const [draft, judge, problem, thought] = [countSchema, z.string(), z.string(), z.boolean()];

const finding = findingSchema.extend({ verifier: identifier });

const judgeEvent = z.discriminatedUnion("type", [
  event("judge-unreadable", { draft, judge, problem, reply: z.string(), thought }),
  event("judge-requoted", { draft, score, problem, thought }),
  event("voted", { draft, score, thought }),
  /** With `score` when it is a pass that lacks evidence. */
  event("abstained", { draft, judge, fault, score: score.optional() }),
]);

/** The history of an attempt, at the version of its run's specification. It is stored: add to it, never change it. */
export const runEventSchema = z.discriminatedUnion("type", [
  event("sent-back", sentBack.shape),
  event("models-opened", {
    producer: modelInfoSchema.nullable(),
    judges: z.array(modelInfoSchema),
    warnings: z.array(z.string()),
  }),
  event("planned", { ...planningSchema.shape, planner: modelIdSchema.nullable() }),
  callEventSchema,
  event("drafted", { draft: draftSchema }),
  event("verified", {
    draft,
    findings: z.array(finding),
    claims: z.array(reportedClaimSchema),
    unsourced: z.array(unsourcedSchema).optional(),
  }),
  /** Findings that asked a judge, as its answers leave them. */
  event("answered", { draft, findings: z.array(z.object({ position: countSchema, finding })) }),
  judgeEvent,
  event("scored", { draft, score }),
  event("faulted", { fault }),
  event("ended", { ending }),
]);

export type RunEvent = z.infer<typeof runEventSchema>;
export type PipelineEvent = RunEvent | TextEvent;
export type JudgeEvent = z.infer<typeof judgeEvent>;
export type Verdict = z.infer<typeof verdictSchema>;
export type Ending = z.infer<typeof ending>;
/** Broken machinery, as opposed to bad work. */
export type Fault = z.infer<typeof fault>;
/** How an attempt begins when a person has sent the one before back. */
export type SentBack = z.infer<typeof sentBack>;
