import { InputError } from "../input-error";
import { type Fields, fieldsOf, listOf, parsed, stringOf, textOf } from "../parse/loose-json";
import { type ToolStep, type Transcript, transcriptSchema } from "./transcript";

const roles = new Map<unknown, "system" | "user" | "assistant">([
  ["system", "system"],
  ["developer", "system"],
  ["user", "user"],
  ["assistant", "assistant"],
]);

const delegating = /^(?:task|agent)$|sub_?agent|spawn_?agent|delegate/i;

/**
 * Reads OpenAI Chat messages, OpenAI Responses items, Anthropic messages or steps. Each item is told by its content.
 * Messages that are read `toContinue` keep the ids of their calls.
 */
export function readMessages(messages: readonly unknown[], toContinue = false): Transcript {
  const steps: Transcript = [];
  // Ids may repeat or be left out, so each has a queue.
  const waiting = new Map<unknown, ToolStep[]>();

  function call(id: unknown, name: unknown, given: unknown): void {
    const step: ToolStep = {
      type: "tool",
      name: stringOf(name) ?? "",
      arguments: parsed(given ?? {}),
      result: null,
      ...(toContinue && { id: stringOf(id), earlier: true }),
    };
    steps.push(step);
    if (!toContinue && delegating.test(step.name))
      steps.push({ type: "gap", reason: "A subagent's work is not here." });
    if (!waiting.get(id)?.push(step)) waiting.set(id, [step]);
  }

  function answer(id: unknown, content: unknown, isError?: unknown): void {
    const step = waiting.get(id)?.shift();
    if (step) step.result = { text: resultText(content), ...(typeof isError === "boolean" && { isError }) };
    else steps.push({ type: "gap", reason: "A tool's result is here without its call." });
  }

  function readMessage(message: Fields, role: "system" | "user" | "assistant"): void {
    const say = (text: string): void => void (text && steps.push({ type: "message", role, text }));
    let parts: Fields[] = [];
    for (const block of listOf(message.content)) {
      const type = stringOf(block.type) ?? "";
      if (!/tool_(?:use|result)$|^compaction$/.test(type)) {
        parts.push(block);
        continue;
      }
      say(textOf(parts));
      parts = [];
      if (type === "compaction") steps.push({ type: "gap", reason: "A summary replaced earlier steps." });
      else if (type.endsWith("use")) call(block.id, block.name, block.input);
      else answer(block.tool_use_id, block.content, block.is_error);
    }
    say(stringOf(message.content) ?? stringOf(message.refusal) ?? textOf(parts));
    const older = message.function_call ? [{ function: message.function_call }] : [];
    for (const each of listOf(message.tool_calls ?? older)) {
      const called = fieldsOf(each.function ?? each.custom);
      call(each.id, called.name, called.arguments ?? called.input);
    }
  }

  function readItem(item: Fields, type: string): void {
    const id = item.call_id ?? item.id;
    if (type.endsWith("_call_output")) answer(id, item.output);
    else if (type.endsWith("_call")) {
      const given = item.arguments ?? item.input ?? item.action ?? item.operation ?? item.code;
      call(id, item.name ?? type.slice(0, -"_call".length), given);
      // The provider ran it, so its result is in the same item.
      if (!item.call_id)
        answer(
          id,
          item.error ?? item.output ?? item.outputs ?? item.results,
          !!item.error || item.status === "failed",
        );
    } else if (type !== "reasoning" && type !== "mcp_list_tools")
      steps.push({ type: "gap", reason: `An item of the type ${type} stands for steps that are not here.` });
  }

  for (const [index, item] of messages.map(fieldsOf).entries()) {
    const role = roles.get(item.role);
    const step = isStep(item) ? transcriptSchema.element.safeParse(item).data : undefined;
    if (step) steps.push(step);
    else if (role) readMessage(item, role);
    else if (item.role === "tool" || item.role === "function") answer(item.tool_call_id, item.content);
    else if (item.role === undefined && typeof item.type === "string") readItem(item, item.type);
    else
      throw new InputError(
        `Message ${index + 1} needs a role (system, developer, user, assistant or tool), or the type of a Responses item.`,
      );
  }
  return steps;
}

function isStep({ type, content }: Fields): boolean {
  return content === undefined && (type === "message" || type === "tool" || type === "gap");
}

function resultText(content: unknown): string {
  if (content === undefined || content === null) return "";
  const isParts =
    Array.isArray(content) && listOf(content).some(({ type }) => /text$|image/.test(String(type)));
  return typeof content === "string" || isParts ? textOf(content) : JSON.stringify(content);
}
