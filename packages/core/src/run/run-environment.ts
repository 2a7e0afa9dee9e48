import type { Transcript } from "../case/transcript";
import type { CallContext } from "../ledger/call-context";
import type { OpenModel } from "../models/model";
import type { PlannerCache } from "../planner/planner-cache";
import type { Places, Target } from "../targets/target";
import type { Verification } from "../verifiers/run-checks";
import type { Registry } from "../verifiers/verifier";
import type { RunSpec } from "./run-spec";
import type { RunState } from "./run-state";
import type { DraftToVerify } from "./verify-draft";

/** All that the pipeline knows of the world. */
export interface RunEnvironment extends Omit<CallContext, "state">, Places {
  openModel: OpenModel;
  /** Models whose server has refused a schema, so that later runs do not ask with one. */
  schemaRefusers?: Set<string>;
  /** Where the runs of a batch share the planner's replies. Without it each run asks for itself. */
  plannerCache?: PlannerCache;
  verifiers: Registry;
  /** Takes keys and tokens out of a transcript that was made here, before anything else sees it. */
  mask?(transcript: Transcript): Promise<Transcript>;
  /** Takes the place of `verifiers` and the workspace in verifying, for a host that does it elsewhere. */
  verify?(work: DraftToVerify, signal: AbortSignal): Promise<Verification>;
}

/** What a step works with. `state` and the plan in `spec` are current after every event that the step has yielded. */
export interface StepContext extends RunEnvironment {
  spec: RunSpec;
  state: RunState;
  target: Target;
}
