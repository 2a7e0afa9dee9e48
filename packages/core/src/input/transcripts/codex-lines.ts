import { countOf, type Fields, fieldsOf, listOf, parsed, stringOf, textOf } from "../../parse/loose-json";
import { resultOf, stepOf } from "./codex-results";
import type { Session } from "./session";
import type { LoggedCall } from "./turn";

export function isCodexLine({ type, payload }: Fields): boolean {
  return ["session_meta", "turn_context", "response_item", "event_msg"].includes(String(type)) && !!payload;
}

/** Codex wraps what it adds in a tag with a name such as `environment_context`. */
const injected = /^\s*(?:<(?:[a-z]+_[a-z_]+|skill)[ >]|# AGENTS\.md instructions)/;

export function codexLines(session: Session): (line: Fields) => void {
  const { history } = session;
  /** The thread or turn, which with a running count names what has no id of its own. */
  let scope = "";
  let replies = 0;
  let isSubagent: boolean | undefined;
  let ownFrom = 0;
  let hasUsageRecords = false;
  let total: unknown;
  /** Calls that started a subagent whose log is known. */
  const followed = new Set<string>();
  /** The call that started each command that is still running, and what it has printed. */
  const running = new Map<string, { id: string; text: string }>();
  /** Calls that only wait for such a command. */
  const polls = new Map<string, string>();
  /** Scripts that call tools, of which the log has shown nothing yet. */
  const silentScripts = new Set<string>();

  function readMessage(item: Fields, metadata: Fields): void {
    if (item.role === "assistant" && !metadata.compaction_output) {
      const id = stringOf(item.id) ?? `${scope}:reply:${++replies}`;
      session.say(id, textOf(item.content), !isSubagent && item.phase !== "commentary");
    } else if (item.role === "user") {
      const text = textOf(listOf(item.content).filter((part) => !injected.test(textOf([part]))));
      if (text) session.ask(text);
      else session.wake(textOf(item.content));
    }
  }

  function readCall(item: Fields, id: string): void {
    const name = stringOf(item.name) ?? "shell";
    const given = item.input ?? parsed(item.arguments) ?? item.action;
    const command = name === "write_stdin" ? String(fieldsOf(given).session_id) : "";
    if (running.has(command)) polls.set(id, command);
    // The model writes what a script prints. Only the tools that it calls are evidence, and those are events.
    else if (name === "exec" && typeof given === "string") {
      if (/\btools\b/.test(given)) silentScripts.add(id);
    } else session.callTool(id, name, given);
  }

  function readOutput(id: string, output: unknown): void {
    if (silentScripts.delete(id)) {
      session.gap("The log does not show what a script's tools did.");
      return;
    }
    const { result, command } = resultOf(output);
    const polled = running.get(polls.get(id) ?? "");
    running.delete(polls.get(id) ?? "");
    polls.delete(id);
    const started = { id: polled?.id ?? id, text: (polled?.text ?? "") + result.text };
    const call = history.call(started.id);
    if (command) running.set(command, { ...started, text: started.text.slice(-100_000) });
    else if (!call?.result) history.answer(started.id, { ...result, text: started.text });
    if (call?.name === "spawn_agent" && !followed.delete(id)) session.startSubagent(id);
  }

  function readEvent(item: Fields, startedAt: number | undefined): void {
    const id = String(item.id);
    if (item.type === "SubAgentActivity") {
      const thread = String(item.agent_thread_id);
      followed.add(id);
      if (item.kind === "started") session.startSubagent(thread);
      else if (item.kind === "completed") session.endSubagent(thread);
    }
    const step = stepOf(item);
    if (!step) return;
    silentScripts.clear();
    if (!history.call(id)) session.callTool(id, step.name, step.arguments, startedAt);
    history.answer(id, step.result);
  }

  return (line) => {
    const payload = fieldsOf(line.payload);
    const type = stringOf(payload.type) ?? "";
    // A subagent's log begins with a copy of its parent's.
    if (Number(line.ordinal) < ownFrom) return;
    if (line.type === "session_meta" || line.type === "turn_context") {
      const next = stringOf(payload.turn_id ?? payload.id) ?? scope;
      if (next !== scope) [scope, replies] = [next, 0];
      isSubagent ??= "subagent" in fieldsOf(payload.source);
      ownFrom ||= countOf(payload.subagent_history_start_ordinal) ?? 0;
      session.directory ??= stringOf(payload.cwd) ?? null;
      session.model = stringOf(payload.model) ?? session.model;
    } else if (line.type === "compacted") session.gap("A summary replaced earlier steps.");
    else if (line.type === "token_usage_record") {
      hasUsageRecords = true;
      const id =
        stringOf(payload.response_id) || `${scope}:${fieldsOf(payload.thread_token_usage).total_tokens}`;
      session.count(id, usageOf(fieldsOf(payload.usage)), stringOf(payload.model));
    } else if (line.type === "response_item") {
      if (type === "message") readMessage(payload, fieldsOf(line.metadata));
      else if (type.endsWith("_call") && payload.call_id) readCall(payload, String(payload.call_id));
      else if (type.endsWith("_call_output")) readOutput(String(payload.call_id), payload.output);
    } else if (type === "item_completed")
      readEvent(fieldsOf(payload.item), countOf(payload.started_at_ms) ?? undefined);
    else if (type === "task_complete" || type === "turn_aborted") session.endTurn();
    else if (type === "token_count" && !hasUsageRecords && payload.info) {
      // The event is repeated without a new call, and then the running total stands still.
      const { total_token_usage, last_token_usage } = fieldsOf(payload.info);
      const before = total;
      total = fieldsOf(total_token_usage).total_tokens;
      const usage = usageOf(fieldsOf(last_token_usage));
      if (total !== before && usage.inputTokens !== 0) session.count(`${scope}:${total}`, usage);
    }
  };
}

function usageOf(usage: Fields): LoggedCall["usage"] {
  return {
    inputTokens: countOf(usage.input_tokens),
    outputTokens: countOf(usage.output_tokens),
    cachedTokens: countOf(usage.cached_input_tokens),
    cacheWriteTokens: countOf(usage.cache_write_input_tokens),
    hourCacheWriteTokens: null,
    reasoningTokens: countOf(usage.reasoning_output_tokens),
  };
}
