import type { Transcript } from "../case/transcript";
import { type Draft, ownReply } from "./draft";
import type { Brief } from "./target";

type Prompt = Pick<Brief, "task" | "system" | "context" | "messages">;

/** The prompt as the user wrote it. */
export function promptSteps({ system, context, task, messages }: Prompt): Transcript {
  const said = (text: string): Transcript[number] => ({ type: "message", role: "user", text });
  return [
    ...(system ? [{ type: "message", role: "system", text: system } as const] : []),
    ...context.map(({ content }) => said(content)),
    ...(messages ?? [said(task)]),
  ];
}

/** A draft's transcript with what it leaves out: the prompt, and a lone reply. */
export function wholeTranscript(spec: Prompt, draft: Draft): Transcript | null {
  const { transcript } = draft;
  if (!transcript) return null;
  const [first] = transcript;
  const hasPrompt = first?.type === "message" && first.role !== "assistant";
  const hasReply = transcript.some(
    (step) => step.type === "tool" || (step.type === "message" && step.role === "assistant"),
  );
  return [
    ...(hasPrompt ? [] : promptSteps(spec)),
    ...transcript,
    ...(hasReply ? [] : [{ type: "message", role: "assistant", text: ownReply(draft) } as const]),
  ];
}
