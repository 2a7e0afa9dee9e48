import { endsInsideFence, unfence } from "../../text/fence";
import type { Range } from "../../text/range";

/** How chat templates open a call, which a server should have taken out of the text. */
const marked = new RegExp(
  `(?<!\`)(?:${[
    /<(?:\w+:)?(?:tool_calls?|tool_use|function_calls?|toolcall|use_mcp_tool)>/, // Qwen, Hermes, Claude, Cline
    /<function=[\w.-]+>|<invoke name=/, // Llama, Qwen Coder
    /<[|｜](?:python_tag|tool[_▁]calls?[\w▁]{0,20})[|｜]?>/, // Llama, DeepSeek, Kimi
    /\[TOOL_(?:CALLS|REQUEST)\]|\bfunctools\[/, // Mistral, LM Studio, Phi
    /(?:commentary|analysis) to=[\w.]+/, // gpt-oss
    /^```tool_(?:code|call)/, // Gemini, Gemma
    /^Action: ?[\w.-]+\r?\nAction Input:/, // ReAct
  ]
    .map(({ source }) => source)
    .join("|")})`,
  "im",
);
const callEnd = /(?:[>}\])]|```|Action Input:.*)$/;
/** Llama writes a call as Python. With no list or namespace around it, only a name that looks something up tells. */
const inCode =
  /^(?:\[[a-z][\w.]*\(\w+ ?=.*\)\]|(?:functions|default_api)\.\w+\(.*\)|(?:(?:get|search|fetch|look_?up)_\w+|(?:\w+_)?search)\(\w+ ?=.*\))$/;

const names = ["name", "tool", "tool_name", "function", "function_name", "action", "recipient_name"];
const inputs = ["arguments", "parameters", "args", "params", "input", "tool_input", "action_input"];
const envelopes = ["tool_calls", "tool_call", "function_call", "functionCall", "function"];
/** "Let me look that up." */
const longestLeadIn = 200;

/** Where a reply ends in a tool call that was written as text, and so was never made. */
export function findPrintedCall(reply: string): Range | null {
  const text = reply.trimEnd();
  if (isCallInCode(text.trimStart())) return [text.length - text.trimStart().length, text.length];
  const mark = marked.exec(text);
  if (mark && callEnd.test(text.slice(-300)) && !endsInsideFence(text.slice(0, mark.index)))
    return [mark.index, text.length];
  const start = text.slice(0, longestLeadIn).search(/```|[[{]/);
  if (start < 0 || !/[}\]`]$/.test(text)) return null;
  const source = unfence(text.slice(start));
  const value =
    parsed(source) ?? parsed(source.split("\n", 1)[0] ?? "") ?? parsed(source.replaceAll("'", '"'));
  return isCall(value) ? [start, text.length] : null;
}

export function isCallInCode(text: string): boolean {
  return text.length < 1_000 && inCode.test(text);
}

function isCall(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null || depth > 4) return false;
  if (Array.isArray(value)) return value.length > 0 && value.every((member) => isCall(member, depth + 1));
  const { id: _, type: __, ...members } = value as Record<string, unknown>;
  if (envelopes.some((key) => isCall(members[key], depth + 1))) return true;
  // A record may have a name and parameters too, and then has more, or a name that is no identifier.
  return (
    Object.keys(members).length === 2 &&
    names.some(
      (key) => typeof members[key] === "string" && /^[a-z][\w.-]*$|^[A-Z][a-z]+[A-Z_]\w*$/.test(members[key]),
    ) &&
    inputs.some((key) => isInput(members[key], key))
  );
}

function isInput(value: unknown, key: string): boolean {
  if (typeof value === "string") return value.startsWith("{") || key.endsWith("_input");
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function parsed(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    return undefined;
  }
}
