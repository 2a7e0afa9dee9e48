import type { ContextDocument } from "../case/case";
import type { Plan } from "../case/plan";
import type { GivenTool } from "../case/tools";
import type { Transcript } from "../case/transcript";
import type { Workspace, WorkspaceView } from "../case/workspace";
import type { CallContext } from "../ledger/call-context";
import type { Calling } from "../ledger/call-events";
import type { Spending } from "../ledger/spending";
import type { ModelInfo, OpenModel } from "../models/model";
import type { ProducerSettings } from "../models/producer-settings";
import type { Registry } from "../verifiers/verifier";
import type { Draft, ProducerStage } from "./draft";

/** What does the work. Each attempt has its own. */
export interface Target {
  /** Its draft exists already, so that is taken first, and verified whatever else fails. */
  ready: boolean;
  /** Whether it can be asked for a repair or a revision. */
  revises: boolean;
  /** The model behind it, which no judge may be. Null where none is known. It generates nothing. */
  identify(open: OpenModel, signal: AbortSignal): Promise<ModelInfo | null>;
  /** Throws a `ModelError`, a `BudgetError` or a `TargetError` when no draft can be had. */
  draft(request: DraftRequest, context: TargetContext): Calling<Draft>;
  /** Where its latest draft's files are. Null when there are none to look at, which is not an empty workspace. */
  files(draft: Draft, places: Places): WorkspaceView | null;
  /** Puts a draft's files back, for a resumed attempt or when an earlier draft turns out to be the best. */
  restore?(draft: Draft, places: Places): Promise<void>;
}

/** The part of a run's specification that concerns its target. */
export interface Brief {
  task: string;
  system?: string;
  context: ContextDocument[];
  /** Its checks with `test` are never passed on. */
  plan: Plan;
  messages?: Transcript;
  tools?: GivenTool[];
  variables?: Record<string, unknown>;
  settings: ProducerSettings & { maxOutputTokens: number };
  spending?: Spending;
  asIs?: true;
}

export interface DraftRequest {
  number: number;
  stage: ProducerStage;
  /** The draft to improve on. */
  previous: Draft | null;
  /** What checks, judges and people ask to have changed, in paragraphs. It holds nothing of a test. */
  feedback: string[];
}

export interface Places {
  /** Where a target writes. */
  workspace: Workspace;
  /** Where to look for the files of a given output that brings none. Without it they cannot be checked. */
  outsideFiles?: WorkspaceView;
}

export interface TargetContext extends CallContext, Places {
  spec: Brief;
  verifiers: Registry;
  openModel: OpenModel;
}

/** A target gave no draft, for a reason that says nothing of the work. */
export class TargetError extends Error {
  readonly kind: "reasoning-limit" | "service-failed" | "rejected";

  constructor(kind: TargetError["kind"], message: string) {
    super(message);
    this.kind = kind;
  }
}
