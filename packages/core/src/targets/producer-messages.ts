import { requestIndex } from "../case/open-conversation";
import { type TaskType, toldPath } from "../case/plan";
import type { Transcript } from "../case/transcript";
import type { Message } from "../models/model";
import { fence } from "../text/fence";
import { restateFiles } from "../verifiers/restate-files";
import type { Registry } from "../verifiers/verifier";
import type { Draft } from "./draft";
import { ownReply } from "./draft";
import { stepMessages } from "./step-messages";
import type { Brief, DraftRequest } from "./target";

const guidance: Record<TaskType, string | null> = {
  enumerated: "Give exactly as many items as the task asks for.",
  "best-practices": "For each practice say what to do and why, with a concrete example.",
  research: "Keep what is established apart from what is uncertain, and invent no sources.",
  general: null,
};

/** The conversation for the next draft, which answers what was found in the last one, and any notes. */
export function producerMessages(
  spec: Brief,
  hasTools: boolean,
  request: DraftRequest,
  verifiers: Registry,
): Message[] {
  const { previous, feedback } = request;
  const { system, user } = spec.asIs ? asWritten(spec) : guided(spec, hasTools, verifiers);
  const text = [...user, ...(previous ? [] : feedback)].join("\n\n");
  const turns = spec.messages ?? [];
  const at = requestIndex(turns);
  const prompt: Transcript = [
    ...(system ? [{ type: "message", role: "system", text: system } as const] : []),
    ...turns.slice(0, at),
    { type: "message", role: "user", text },
    ...turns.slice(at + 1),
  ];
  if (!previous) return stepMessages(prompt);
  const steps = carriedSteps(spec, previous);
  const { thinking } = previous;
  const content = asShown(previous, ownReply(previous));
  return [
    ...stepMessages([...prompt, ...(steps ?? [])]),
    ...(steps ? [] : [{ role: "assistant", content, ...(thinking && { thinking }) } as const]),
    { role: "user", content: askAgain(spec, hasTools, request) },
  ];
}

/** With the case's own tools the drafts are one conversation, since a repair builds on what they returned. */
export function carriedSteps({ tools }: Brief, draft: Draft): Transcript | null {
  const { transcript, stop } = draft;
  if (!tools || stop === null || !transcript) return null;
  const last = transcript.at(-1);
  const lacksReply = !last || (last.type === "message" && last.role === "user");
  if (lacksReply)
    return [...transcript, { type: "message", role: "assistant", text: asShown(draft, draft.reply) }];
  return last.type === "message"
    ? transcript.with(-1, { ...last, text: asShown(draft, last.text) })
    : transcript;
}

/** Only the start of a stopped reply is sent back: the rest costs tokens, and leads the model the same way again. */
function asShown({ stop }: Draft, reply: string): string {
  return stop === "runaway" ? `${/^.{0,400}/su.exec(reply)?.[0].trimEnd()} …` : reply;
}

interface Prompt {
  system: string | undefined;
  /** The paragraphs of the user's message. */
  user: string[];
}

function asWritten({ system, context, task }: Brief): Prompt {
  return { system, user: [...context.map(({ content }) => content), task] };
}

function guided(spec: Brief, hasTools: boolean, verifiers: Registry): Prompt {
  const documents = spec.context.map(
    ({ name, content }) => `Context document ${JSON.stringify(name)}:\n${fence(content)}`,
  );
  return {
    system: [spec.system ?? "Do the task fully.", guidance[spec.plan.type], delivery(spec, hasTools)]
      .filter(Boolean)
      .join(spec.system ? "\n\n" : " "),
    user: [...documents, spec.task, ...addedDemands(spec, verifiers)],
  };
}

function delivery(spec: Brief, hasTools: boolean): string {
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
function addedDemands(spec: Brief, verifiers: Registry): string[] {
  // A file's least size is worded again, since it may follow from a test.
  const told = restateFiles(
    spec.plan.checks.filter(({ test }) => !test),
    verifiers,
  );
  const added = told.filter(({ origin }) => origin === "user");
  return added.length === 0
    ? []
    : [`The answer is checked for:\n${added.map(({ asked }) => `- ${asked}`).join("\n")}`];
}

function askAgain(spec: Brief, hasTools: boolean, { previous, feedback }: DraftRequest): string {
  const written = previous?.files.filter(({ writtenBy }) => writtenBy !== "pipeline") ?? [];
  return [
    ...written.map(({ path, content }) => `You wrote ${JSON.stringify(path)}:\n${fence(content)}`),
    ...feedback,
    toldPath(spec.plan) !== null && hasTools
      ? "Write the whole corrected file again with write_file."
      : "Reply with the whole corrected answer alone, with no remarks about the changes.",
  ].join("\n\n");
}
