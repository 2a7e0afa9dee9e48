import type { FileOrigin } from "../case/workspace";
import type { Score } from "../judge/score";
import type { CallEnd, CallStart } from "../ledger/call-events";
import type { ChatDelta, ModelInfo } from "../models/model";
import type { ModelErrorKind } from "../models/model-error";
import type { Planning } from "../planner/planning";
import type { Verification } from "../verifiers/run-checks";
import type { Work } from "../verifiers/verifier";
import type { ModelAlias } from "./note-aliases";

export type Verdict = "passed" | "failed" | "inconclusive";

export type ProducerStage = "produce" | "repair" | "revise";

export interface DraftFile {
  /** Inside the workspace. */
  path: string;
  content: string;
  writtenBy: Exclude<FileOrigin, "earlier">;
}

export interface Draft extends Pick<Work, "reply" | "thinking" | "stop" | "usage"> {
  /** From 1, within the attempt. */
  number: number;
  stage: ProducerStage | "given";
  /** Every file that the run has written so far, as it stood after this draft. */
  files: DraftFile[];
}

/** Broken machinery, as opposed to bad work. */
export interface Fault {
  cause:
    | ModelErrorKind
    | "budget"
    | "same-weights"
    | "judge-unreadable"
    | "judge-evidence"
    | "panel-incomplete"
    | "nothing-to-judge"
    | "reasoning-limit"
    | "internal";
  message: string;
}

export interface Ending {
  /** Null when the run was cancelled. */
  verdict: Verdict | null;
  reason: string;
  /** What kept the run from passing: a verifier's id, `score`, `panel-split`, `unchecked`, or a fault's cause. */
  cause: string | null;
  /** The delivered draft. */
  draft: number | null;
}

export type { CallEnd, CallStart };

/** How an attempt begins when a person has sent the one before back. */
export interface SentBack {
  /** This note and those of earlier attempts, which all still apply. */
  notes: string[];
  /** The draft that was sent back, which is draft 0 of this attempt. Null when that attempt had made none. */
  previous: Draft | null;
}

/** What one judge did on a draft. `thought` says whether it was left to think. */
export type JudgeEvent = { draft: number } & (
  | { type: "judge-unreadable"; judge: string; problem: string; reply: string; thought: boolean }
  | { type: "judge-requoted"; score: Score; problem: string; thought: boolean }
  | { type: "voted"; score: Score; thought: boolean }
  /** With `score` when it is a pass that lacks evidence. */
  | { type: "abstained"; judge: string; fault: Fault; score?: Score }
);

/** The history of an attempt. These shapes are stored: add to them, never change them. */
export type RunEvent =
  | ({ type: "sent-back" } & SentBack)
  | { type: "models-opened"; producer: ModelInfo | null; judges: ModelInfo[]; warnings: string[] }
  | ({ type: "planned" } & Planning)
  | { type: "call-started"; call: CallStart }
  | { type: "call-ended"; call: CallEnd }
  | ({ type: "answered-as" } & ModelAlias)
  | { type: "drafted"; draft: Draft }
  | ({ type: "verified"; draft: number } & Verification)
  | JudgeEvent
  | { type: "scored"; draft: number; score: Score }
  | { type: "faulted"; fault: Fault }
  | { type: "ended"; ending: Ending };

/** A piece of a reply on its way. It is shown and not stored. */
export interface TextEvent extends ChatDelta {
  type: "text";
  call: number;
}

export type PipelineEvent = RunEvent | TextEvent;
