import type { WorkspaceView } from "../case/workspace";
import type { Draft } from "../targets/draft";
import { filesOf } from "../targets/draft-files";
import { wholeTranscript } from "../targets/whole-transcript";
import { runChecks, type Verification } from "../verifiers/run-checks";
import type { Measures, Registry, Work } from "../verifiers/verifier";
import type { RunSpec } from "./run-spec";

/** A draft as verifiers and the judge get it. */
export function draftWork(spec: RunSpec, draft: Draft, workspace: WorkspaceView | null): Work {
  const context = [...spec.context, ...(draft.context ?? [])];
  const { task, system, variables = {}, expected } = spec;
  const { reply, raw, transformed, thinking, stop, stopReason, usage } = draft;
  const transcript = wholeTranscript(spec, draft);
  return {
    task,
    system,
    context,
    variables,
    expected,
    reply,
    raw,
    transformed,
    thinking,
    stop,
    stopReason,
    usage,
    workspace,
    transcript,
  };
}

/** Plain data, so that it can be sent to another thread. */
export interface DraftToVerify {
  spec: RunSpec;
  draft: Draft;
  /** False when its target has no files to look at. */
  hasFiles: boolean;
  measures?: Measures;
}

/** Verifies a draft whose files are all in it, as those of a run in a memory workspace are. */
export function verifyDraft(
  { spec, draft, hasFiles, measures }: DraftToVerify,
  verifiers: Registry,
  onProgress?: (soFar: Verification) => void,
): Promise<Verification> {
  const work = draftWork(spec, draft, hasFiles ? filesOf(draft) : null);
  return runChecks(spec.plan, { ...work, ...measures }, verifiers, onProgress);
}
