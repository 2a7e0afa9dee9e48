import { type TaskType, toldPath } from "../case/plan";
import { weaknesses } from "../judge/weaknesses";
import type { Message } from "../models/model";
import { fence } from "../text/fence";
import { restateFiles } from "../verifiers/file/describe-file";
import type { RunSpec } from "./run-spec";
import { latestDraft, type RunState } from "./run-state";
import { withoutTests } from "./without-tests";

const guidance: Record<TaskType, string | null> = {
  enumerated: "Give exactly as many items as the task asks for.",
  "best-practices": "For each practice say what to do and why, with a concrete example.",
  research: "Keep what is established apart from what is uncertain, and invent no sources.",
  general: null,
};

/** The conversation for the next draft, which answers what was found in the last one, and any notes. */
export function producerMessages(spec: RunSpec, hasTools: boolean, state: RunState): Message[] {
  const previous = latestDraft(state);
  const { system, user } = spec.asIs ? asWritten(spec) : guided(spec, hasTools);
  const opening: Message[] = [
    ...(system ? [{ role: "system", content: system } as const] : []),
    { role: "user", content: [...user, ...(previous ? [] : notes(state))].join("\n\n") },
  ];
  if (!previous) return opening;
  return [
    ...opening,
    { role: "assistant", content: previous.reply, ...(previous.thinking && { thinking: previous.thinking }) },
    { role: "user", content: feedback(spec, hasTools, state) },
  ];
}

interface Prompt {
  system: string | undefined;
  /** The paragraphs of the user's message. */
  user: string[];
}

function asWritten({ system, context, task }: RunSpec): Prompt {
  return { system, user: [...context.map(({ content }) => content), task] };
}

function guided(spec: RunSpec, hasTools: boolean): Prompt {
  const documents = spec.context.map(
    ({ name, content }) => `Context document ${JSON.stringify(name)}:\n${fence(content)}`,
  );
  return {
    system: [spec.system ?? "Do the task fully.", guidance[spec.plan.type], delivery(spec, hasTools)]
      .filter(Boolean)
      .join(spec.system ? "\n\n" : " "),
    user: [...documents, spec.task, ...addedDemands(spec)],
  };
}

function delivery(spec: RunSpec, hasTools: boolean): string {
  const wantsFile = toldPath(spec.plan) !== null;
  if (hasTools) {
    return wantsFile
      ? "Save each requested file with the write_file tool, at the path that was asked for."
      : "Answer in your reply. Use the write_file tool only if the task asks for a file.";
  }
  return wantsFile
    ? "You cannot save files. Reply with the content of the file alone, and it will be saved for you."
    : "";
}

/** Checks with `tell` are not in the task's words, so they follow it. */
function addedDemands(spec: RunSpec): string[] {
  // A file's least size is worded again, since it may follow from a test.
  const told = restateFiles(spec.plan.checks.filter(({ test }) => !test));
  const added = told.filter(({ origin }) => origin === "user");
  return added.length === 0
    ? []
    : [`The answer is checked for:\n${added.map(({ asked }) => `- ${asked}`).join("\n")}`];
}

function notes({ sentBack }: RunState): string[] {
  if (!sentBack) return [];
  if (sentBack.notes.length === 0) return ["A person reviewed your work and sent it back to be done better."];
  return [`A person reviewed your work and sent it back. They ask:\n${sentBack.notes.join("\n\n")}`];
}

function feedback(spec: RunSpec, hasTools: boolean, state: RunState): string {
  const draft = state.drafts.map(withoutTests).at(-1);
  const failed = draft?.verification?.findings.filter(({ status }) => status === "failed") ?? [];
  const written = latestDraft(state)?.files.filter(({ writtenBy }) => writtenBy !== "pipeline") ?? [];
  const weak = draft?.score ? weaknesses(draft.score, spec.settings) : [];
  const again =
    toldPath(spec.plan) !== null && hasTools
      ? "Write the whole corrected file again with write_file."
      : "Reply with the whole corrected answer alone, with no remarks about the changes.";
  return [
    ...written.map(({ path, content }) => `You wrote ${JSON.stringify(path)}:\n${fence(content)}`),
    failed.length > 0 &&
      `Your work was checked and is wrong:\n${failed.map((found) => `- ${found.repair ?? found.message}`).join("\n")}`,
    weak.length > 0 && `A judge found it weak in these respects:\n${fence(weak.join("\n"))}`,
    ...notes(state),
    again,
  ]
    .filter(Boolean)
    .join("\n\n");
}
