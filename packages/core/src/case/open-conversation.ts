import { InputError } from "../input-error";
import { limits } from "../limits";
import { listOf, stringOf } from "../parse/loose-json";
import type { GivenCase } from "./case";
import { readMessages } from "./read-messages";
import type { Transcript } from "./transcript";

export interface OpenConversation {
  /** The last thing that the user said. */
  task: string;
  system: string | undefined;
  /** Without the system prompt. Undefined where the task is all of it. */
  messages: Transcript | undefined;
}

/**
 * A case whose `messages` wait for a reply, which its target then gives. Null for any other. A task that is not the
 * last request already is the next one. Reading the result again changes nothing.
 */
export function openConversation({ task, system, output, messages }: GivenCase): OpenConversation | null {
  if (!messages || typeof output === "string") return null;
  const all = readMessages(messages, true);
  const last = all.at(-1);
  const isAnswered = last?.type === "tool" && last.result !== null;
  if (!isAnswered && (last?.type !== "message" || last.role === "assistant")) return null;
  refuseUnsendable(messages, all);

  const start = all.findIndex((step) => step.type !== "message" || step.role !== "system");
  const [opening, steps] = start < 0 ? [all, []] : [all.slice(0, start), all.slice(start)];
  const standing = opening.flatMap((step) => (step.type === "message" ? step.text : []));
  const request = steps[requestIndex(steps)];
  const said = request?.type === "message" ? request.text : "";
  if (task && task !== said) steps.push({ type: "message", role: "user", text: task });
  const asked = task || said;
  if (asked.trim() === "") throw new InputError("The messages hold no request of a user to answer.");
  if (asked.length > limits.task)
    throw new InputError("The last request is longer than a task may be. Put long material in the context.");
  return {
    task: asked,
    system: [system, ...standing].filter(Boolean).join("\n\n") || undefined,
    messages: steps.length > 1 ? steps : undefined,
  };
}

export function requestIndex(steps: Transcript): number {
  return steps.findLastIndex((step) => step.type === "message" && step.role === "user");
}

function refuseUnsendable(messages: NonNullable<GivenCase["messages"]>, steps: Transcript): void {
  const media = messages
    .flatMap(({ content }) => listOf(content).map(({ type }) => stringOf(type) ?? ""))
    .find((type) => /image|audio|video|file|document/.test(type));
  if (media) throw new InputError(`The messages hold a part of the type ${media}. Only text can be sent.`);
  const open = steps.find((step) => step.type === "tool" && step.result === null);
  if (open?.type === "tool")
    throw new InputError(`The call of ${open.name} has no result, so the messages cannot be continued.`);
  const gap = steps.find((step) => step.type === "gap");
  if (gap) throw new InputError(`The messages cannot be continued. ${gap.reason}`);
}
