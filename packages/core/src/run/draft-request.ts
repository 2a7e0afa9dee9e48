import { weaknesses } from "../judge/weaknesses";
import type { ProducerStage } from "../targets/draft";
import type { DraftRequest } from "../targets/target";
import { fence } from "../text/fence";
import type { RunSpec } from "./run-spec";
import { latestDraft, type RunState, withoutTests } from "./run-state";

/** Asks for the next draft, with what was found in the last one and any notes. */
export function draftRequest(spec: RunSpec, state: RunState, stage: ProducerStage): DraftRequest {
  const draft = state.drafts.map(withoutTests).at(-1);
  const failed = draft?.verification?.findings.filter(({ status }) => status === "failed") ?? [];
  const weak = draft?.score ? weaknesses(draft.score, spec.settings) : [];
  const feedback = [
    failed.length > 0 &&
      `Your work was checked and is wrong:\n${failed.map((found) => `- ${found.repair ?? found.message}`).join("\n")}`,
    weak.length > 0 && `A judge found it weak in these respects:\n${fence(weak.join("\n"))}`,
    ...notes(state),
  ].filter((paragraph) => paragraph !== false);
  return { number: state.drafts.length + 1, stage, previous: latestDraft(state), feedback };
}

function notes({ sentBack }: RunState): string[] {
  if (!sentBack) return [];
  if (sentBack.notes.length === 0) return ["A person reviewed your work and sent it back to be done better."];
  return [`A person reviewed your work and sent it back. They ask:\n${sentBack.notes.join("\n\n")}`];
}
