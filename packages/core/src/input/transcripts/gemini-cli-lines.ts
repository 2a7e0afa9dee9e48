import { countOf, type Fields, fieldsOf, listOf, stringOf, textOf } from "../../parse/loose-json";
import type { Session } from "./session";
import type { LoggedCall } from "./turn";

export function isGeminiCliLine(line: Fields): boolean {
  return typeof line.projectHash === "string" || (line.type === "gemini" && typeof line.id === "string");
}

/** Gemini CLI writes a message again, whole, each time that it changes. */
export function geminiCliLines(session: Session): (line: Fields) => void {
  const seen = new Set<string>();
  let isSubagent = false;

  function readCall(call: Fields): void {
    const id = String(call.id);
    if (!session.history.call(id)) {
      session.callTool(id, String(call.name), call.args);
      if (call.name === "invoke_agent" || call.agentId) session.gap("A subagent's work is not in the log.");
    }
    if (!call.result || fieldsOf(call.args).is_background) return;
    const response = fieldsOf(fieldsOf(listOf(call.result)[0]?.functionResponse).response);
    const text = textOf(response.output ?? response.error).replace(
      /^<untrusted_context>\n|\n<\/untrusted_context>$/g,
      "",
    );
    const isError = call.status !== "success";
    // The footer names an exit code only when it is not 0.
    const footer =
      /(?:\nExit Code: (\d+))?(\nSignal: .*)?(?:\nBackground PIDs: .*)?\nProcess Group PGID: \d+$/.exec(
        text.slice(-500),
      );
    if (call.name !== "run_shell_command" || !footer || footer[2]) {
      session.history.answer(id, { text, isError });
      return;
    }
    const output = text.slice(0, -footer[0].length).replace(/^Output: /, "");
    session.history.answer(id, { text: output, isError, exitCode: Number(footer[1] ?? 0) });
  }

  return (line) => {
    isSubagent ||= line.kind === "subagent";
    if (line.$rewindTo) session.gap("The session was rewound.");
    const id = stringOf(line.id);
    if (!id) return;
    const text = seen.has(id) ? "" : textOf(line.content);
    if (seen.size >= 100_000) seen.clear();
    if (text) seen.add(id);
    if (line.type === "gemini") {
      session.model = stringOf(line.model) ?? session.model;
      if (line.tokens) session.count(id, usageOf(fieldsOf(line.tokens)));
      session.say(id, text, !isSubagent);
      for (const call of listOf(line.toolCalls)) readCall(call);
    } else if (line.type !== "user" || !text) return;
    else if (text.startsWith("<session_context>"))
      session.directory ??= /Workspace Directories:\W*?\n\s*- (.+)/.exec(text)?.[1] ?? null;
    else if (text.includes("<state_snapshot>")) session.gap("A summary replaced earlier steps.");
    else if (/^(?:System: |<hook_context>)/.test(text)) session.wake(text);
    else session.ask(text);
  };
}

function usageOf(tokens: Fields): LoggedCall["usage"] {
  const [input, output, reasoningTokens] = [
    countOf(tokens.input),
    countOf(tokens.output),
    countOf(tokens.thoughts),
  ];
  return {
    inputTokens: input === null ? null : input + (countOf(tokens.tool) ?? 0),
    outputTokens: output === null ? null : output + (reasoningTokens ?? 0),
    cachedTokens: countOf(tokens.cached),
    cacheWriteTokens: null,
    hourCacheWriteTokens: null,
    reasoningTokens,
  };
}
