import { InputError } from "../input-error";
import { limits } from "../limits";
import type { Case, GivenCase } from "./case";
import { openConversation } from "./open-conversation";
import type { Plan } from "./plan";
import { readMessages } from "./read-messages";
import type { Transcript } from "./transcript";

type Implied = Pick<Case, "task" | "system" | "output" | "messages"> & Pick<Plan, "conversation">;

/**
 * The task, system prompt and output of a case, taken from its `messages` where it has none of its own. One request
 * and its answer are a plain prompt. Anything longer is a `conversation`. In a chat the last reply must meet the last
 * request, but an agent meets it with its tools, and the reply is only a report.
 */
export function readConversation(given: GivenCase): Implied {
  const { task, system, output, messages } = given;
  const open = openConversation(given);
  if (open) return { ...open, ...(open.messages && { conversation: "chat" }) };
  if (!messages) {
    if (!task) throw new InputError("The task is missing.");
    return { task };
  }
  const steps = readMessages(messages);
  const last = steps.at(-1);
  const reply = output ?? (last?.type === "message" && last.role === "assistant" ? last.text : null);
  if (reply === null)
    throw new InputError(
      "The messages end in no reply and no request. End them with the assistant's text to verify it, or with a user's message or a tool's result to have it answered.",
    );
  if (reply.length > limits.output) throw new InputError("The last message is longer than an output may be.");
  if (task) return { task, output: reply };

  const said = (role: string): string[] =>
    steps.flatMap((step) => (step.type === "message" && step.role === role ? step.text : []));
  const asked = said("user").findLast((text) => text.trim() !== "") ?? "(The messages hold no request.)";
  const standing = system ?? said("system").join("\n\n");
  const isPrompt =
    steps.every((step) => step.type === "message" && (step.role !== "assistant" || step === last)) &&
    said("user").length === 1 &&
    Math.max(asked.length, standing.length) <= limits.task;
  if (isPrompt) return { task: asked, output: reply, ...(standing && { system: standing }) };
  const conversation = steps.some(({ type }) => type === "tool") ? "agent" : "chat";
  return { task: asked.trim().slice(0, limits.task), output: reply, conversation };
}

/** The steps of a case's `messages`, ending in its output. */
export function transcriptEndingIn(output: string, messages: readonly unknown[]): Transcript {
  const steps = readMessages(messages);
  const last = steps.at(-1);
  const isThere = last?.type === "message" && last.role === "assistant" && last.text === output;
  return isThere ? steps : [...steps, { type: "message", role: "assistant", text: output }];
}
