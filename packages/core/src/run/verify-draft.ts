import { memoryWorkspace } from "../case/memory-workspace";
import { runChecks, type Verification } from "../verifiers/run-checks";
import type { Registry } from "../verifiers/verifier";
import { draftWork } from "./draft-work";
import type { Draft } from "./run-event";
import type { RunSpec } from "./run-spec";

/** Plain data, so that it can be sent to another thread. */
export interface DraftToVerify {
  spec: RunSpec;
  draft: Draft;
}

/** Verifies a draft whose files are all in it, as those of a run in a memory workspace are. */
export function verifyDraft(
  { spec, draft }: DraftToVerify,
  verifiers: Registry,
  onProgress?: (soFar: Verification) => void,
): Promise<Verification> {
  const workspace = memoryWorkspace(
    Object.fromEntries(draft.files.map(({ path, content }) => [path, content])),
  );
  return runChecks(spec.plan, draftWork({ spec, workspace }, draft), verifiers, onProgress);
}
