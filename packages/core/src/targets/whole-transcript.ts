import type { Transcript } from "../case/transcript";
import type { Draft } from "./draft";
import type { Brief } from "./target";

/** A draft's transcript with what it leaves out: the prompt as the user wrote it, and a lone reply. */
export function wholeTranscript(
  { system, context, task }: Pick<Brief, "task" | "system" | "context">,
  { transcript, reply }: Draft,
): Transcript | null {
  if (!transcript) return null;
  const [first] = transcript;
  const hasPrompt = first?.type === "message" && first.role !== "assistant";
  const hasReply = transcript.some(
    (step) => step.type === "tool" || (step.type === "message" && step.role === "assistant"),
  );
  const prompt: Transcript = [
    ...(system ? [{ type: "message", role: "system", text: system } as const] : []),
    ...[...context.map(({ content }) => content), task].map(
      (text) => ({ type: "message", role: "user", text }) as const,
    ),
  ];
  return [
    ...(hasPrompt ? [] : prompt),
    ...transcript,
    ...(hasReply ? [] : [{ type: "message", role: "assistant", text: reply } as const]),
  ];
}
