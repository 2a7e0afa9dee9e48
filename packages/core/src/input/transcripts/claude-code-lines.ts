import { countOf, type Fields, fieldsOf, listOf, stringOf, textOf } from "../../parse/loose-json";
import type { Session } from "./session";
import type { LoggedCall } from "./turn";

export function isClaudeCodeLine(line: Fields): boolean {
  return typeof line.uuid === "string" && typeof line.sessionId === "string" && "parentUuid" in line;
}

const reminders = /<system-reminder>[\s\S]*?(?:<\/system-reminder>|$)/g;
const injected =
  /^(?:<(?:local-command-|bash-std|ide_|teammate-message|user-prompt-submit-hook)|\[Request interrupted|Stop hook feedback:)/;
const delegating = new Set(["Agent", "Task", "Workflow"]);

function tagged(name: string, text: string): string | undefined {
  return new RegExp(`<${name}>([^<]*)`).exec(text)?.[1];
}

export function claudeCodeLines(session: Session): (line: Fields) => void {
  const { history } = session;
  const seen = new Set<unknown>();
  /** The call that started each background command, by the command's id and by its output file. */
  const background = new Map<unknown, string>();

  function readReply(line: Fields, message: Fields): void {
    if (message.model === "<synthetic>") return;
    const id = stringOf(message.id) ?? String(line.uuid);
    const model = stringOf(message.model) ?? null;
    if (!line.isSidechain) session.model = model;
    session.count(id, usageOf(fieldsOf(message.usage)), model);
    for (const block of listOf(message.content)) {
      if (block.type === "tool_use") session.callTool(String(block.id), String(block.name), block.input);
      else if (block.type === "text")
        session.say(id, textOf([block]), !line.isSidechain && message.stop_reason !== "tool_use");
    }
  }

  function readResult(block: Fields, details: Fields): void {
    const id = String(block.tool_use_id);
    const call = history.call(id);
    const text = textOf(block.content);
    const isError = block.is_error === true;
    // A subagent's log has no details.
    const task = details.backgroundTaskId ?? /^Command [^\n]{0,80}background with ID: (\w+)/.exec(text)?.[1];
    if (task) return void background.set(task, id).set(details.backgroundOutputPath ?? task, id);

    const failedWith = isError ? /^Exit code (\d+)/.exec(text)?.[1] : undefined;
    const succeeded =
      call?.name === "Bash" && !isError && !details.interrupted && !details.returnCodeInterpretation;
    const exitCode = succeeded ? 0 : failedWith && Number(failedWith);
    history.answer(id, { text, isError, ...(typeof exitCode === "number" && { exitCode }) });

    const given = fieldsOf(call?.arguments);
    const started = background.get(given.file_path ?? given.task_id ?? given.bash_id);
    if (started && !isError) {
      const output = stringOf(fieldsOf(details.file).content) ?? text;
      const code = tagged("exit_code", text);
      const result = code ? { exitCode: Number(code) } : history.call(started)?.result;
      if (result) history.answer(started, { ...result, text: output });
    }

    const subagent = stringOf(details.agentId);
    if (subagent && details.isAsync) session.startSubagent(subagent);
    else if (subagent) session.endSubagent(subagent);
    else if (delegating.has(call?.name ?? "")) session.gap("A subagent's work is not in the log.");
  }

  function readNotification(text: string): void {
    for (const notice of text.split("<task-notification>").slice(1)) {
      const task = tagged("task-id", notice) ?? "";
      const started = background.get(task);
      const code = /exit code (\d+)\)?<\/summary>/.exec(notice)?.[1];
      if (started && code)
        history.answer(started, { text: history.call(started)?.result?.text ?? "", exitCode: Number(code) });
      else if (session.hasSubagent(task)) session.endSubagent(task);
    }
  }

  function readUser(line: Fields, { content }: Fields): void {
    const results = listOf(content).filter(({ type }) => type === "tool_result");
    for (const block of results) readResult(block, fieldsOf(line.toolUseResult));
    if (results.length > 0 || line.isCompactSummary) return;
    const whole = textOf(content);
    const parts = typeof content === "string" ? [content] : listOf(content).map((part) => textOf([part]));
    const text = parts
      .map((part) => part.replace(reminders, "").trim())
      .filter((part) => part && !injected.test(part))
      .join("\n");
    const isNotice =
      fieldsOf(line.origin).kind === "task-notification" || text.startsWith("<task-notification>");
    if (isNotice || line.isMeta || line.isSidechain || !text) {
      session.wake(whole);
      if (isNotice) readNotification(whole);
    } else if (text.startsWith("<bash-input>")) {
      session.wake();
      session.gap("The user ran a command.");
    } else if (text.startsWith("<command-")) {
      session.ask(`${tagged("command-name", text) ?? ""} ${tagged("command-args", text) ?? ""}`.trim());
    } else session.ask(text);
  }

  return (line) => {
    // A forked or resumed log repeats rows.
    if (line.uuid === undefined || seen.has(line.uuid)) return;
    const message = fieldsOf(line.message);
    if (seen.size >= 100_000) seen.clear();
    seen.add(line.uuid);
    session.directory ??= stringOf(line.cwd) ?? null;
    if (line.type === "assistant") readReply(line, message);
    else if (line.type === "user") readUser(line, message);
    else if (line.subtype === "compact_boundary") session.gap("A summary replaced earlier steps.");
    // A notification that comes in the middle of a turn.
    else if (fieldsOf(line.attachment).type === "queued_command")
      readNotification(textOf(fieldsOf(line.attachment).prompt));
  };
}

function usageOf(usage: Fields): LoggedCall["usage"] {
  const fresh = countOf(usage.input_tokens);
  const cachedTokens = countOf(usage.cache_read_input_tokens);
  const cacheWriteTokens = countOf(usage.cache_creation_input_tokens);
  return {
    inputTokens: fresh === null ? null : fresh + (cachedTokens ?? 0) + (cacheWriteTokens ?? 0),
    outputTokens: countOf(usage.output_tokens),
    cachedTokens,
    cacheWriteTokens,
    hourCacheWriteTokens: countOf(fieldsOf(usage.cache_creation).ephemeral_1h_input_tokens),
    reasoningTokens: countOf(fieldsOf(usage.output_tokens_details).thinking_tokens),
  };
}
