import type { Transcript } from "../case/transcript";
import type { Message } from "../models/model";

/** Steps as a model is sent them. Each call is a turn of its own, followed by its result. */
export function stepMessages(steps: Transcript): Message[] {
  const messages: Message[] = [];
  for (const [index, step] of steps.entries()) {
    if (step.type === "message") messages.push({ role: step.role, content: step.text });
    if (step.type !== "tool") continue;
    // Mistral takes only ids of nine letters and digits.
    const id = step.id ?? `c${String(index).padStart(8, "0")}`;
    const call = { id, name: step.name, arguments: step.arguments };
    const said = messages.at(-1)?.role === "assistant" ? messages.pop()?.content : "";
    messages.push(
      { role: "assistant", content: said ?? "", toolCalls: [call] },
      { role: "tool", call, content: step.result?.text ?? "The call was not carried out." },
    );
  }
  return messages;
}
