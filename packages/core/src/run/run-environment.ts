import type { Workspace, WorkspaceView } from "../case/workspace";
import type { Clock } from "../clock";
import type { BudgetGuard } from "../ledger/budget-guard";
import type { PriceBook } from "../ledger/price-book";
import type { OpenModel } from "../models/model";
import type { SharedReadings } from "../planner/shared-readings";
import type { Verification } from "../verifiers/run-checks";
import type { Registry } from "../verifiers/verifier";
import type { RunSpec } from "./run-spec";
import type { RunState } from "./run-state";
import type { DraftToVerify } from "./verify-draft";

/** As an abort reason, stops an attempt without ending it, so that it can resume. Any other cancels it. */
export const suspend: unique symbol = Symbol("suspend");

/** All that the pipeline knows of the world. */
export interface RunEnvironment {
  openModel: OpenModel;
  /** Where the producer writes. */
  workspace: Workspace;
  /** Where to look for the files of a given output that brings none. Without it they cannot be checked. */
  outsideFiles?: WorkspaceView;
  priceOf: PriceBook;
  /** Without one, no budget is held, not even the run's own. */
  guard?: BudgetGuard;
  /** Judges whose server has refused a schema, so that later runs do not ask with one. */
  schemaRefusers?: Set<string>;
  /** Where the runs of a batch share the planner's replies. Without it each run asks for itself. */
  readings?: SharedReadings;
  clock: Clock;
  signal: AbortSignal;
  verifiers: Registry;
  /** Takes the place of `verifiers` and the workspace in verifying, for a host that does it elsewhere. */
  verify?(work: DraftToVerify, signal: AbortSignal): Promise<Verification>;
}

/** What a step works with. `state` and the plan in `spec` are current after every event that the step has yielded. */
export interface StepContext extends RunEnvironment {
  spec: RunSpec;
  state: RunState;
}
