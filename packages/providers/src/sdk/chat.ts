import type { ChatDelta, ChatReply, ChatRequest } from "@crosscheck/core/models/model";
import { ModelError } from "@crosscheck/core/models/model-error";
import { excerpt } from "@crosscheck/core/text/format";
import { refuseCutPrompt } from "../cut-prompt";
import type { Endpoint } from "../endpoint";
import { settingsRefusal, throwRefusal } from "../refuse-settings";
import { requestScope } from "../request-scope";
import { WireError, wasRefused } from "../wire-error";
import { openConnection } from "./connection";
import type { Dialect, Target } from "./dialect";
import { type Explanation, explainFailure } from "./explain-failure";
import { explainRefusal, explainSetting } from "./explain-refusal";
import { toWireError } from "./to-wire-error";

export interface ChatSetting {
  endpoint: Endpoint;
  dialect: Dialect;
  target: Target;
  onRefused(field: string): void;
}

export async function* chat(
  { endpoint, dialect, target, onRefused }: ChatSetting,
  request: ChatRequest,
  signal: AbortSignal,
): AsyncGenerator<ChatDelta, ChatReply> {
  const { id } = target.info;
  const { settings = {} } = request;
  throwRefusal(settingsRefusal(id, settings, dialect.lacks(target, settings)));
  const exchange = dialect.exchange(target, request);
  const scope = requestScope(signal);
  const connection = openConnection(
    endpoint.url,
    { ...dialect.headers(endpoint.apiKey), ...endpoint.headers },
    scope.signal,
  );
  const said = { text: "", thinking: "" };
  let failure: unknown;
  try {
    for await (const delta of exchange.stream(connection)) {
      signal.throwIfAborted();
      said[delta.channel] += delta.text;
      yield delta;
    }
  } catch (error) {
    failure = toWireError(error, connection);
  } finally {
    scope.end();
  }
  // An SDK ends an aborted stream as if it were whole.
  signal.throwIfAborted();

  const { stop, ...reply } = exchange.arrived(failure !== undefined);
  const fail = ({ kind, message, retryable, retryAfterMs }: Explanation): ModelError =>
    new ModelError(kind, message, {
      retryable,
      retryAfterMs,
      refused: wasRefused(failure),
      usage: reply.usage,
      rawUsage: reply.rawUsage,
    });
  // A connection that breaks after the reply's end has lost only the counts.
  const whole = stop !== null && (!failure || (failure instanceof WireError && failure.fault === "cut"));
  if (!whole) {
    const cause = failure ?? new WireError("unfinished", "The stream ended early.");
    const hasRoom = request.reasoningRoom !== undefined && !target.refused.has("reasoningRoom");
    const refusal =
      cause instanceof WireError
        ? (dialect.explainRoute?.(cause, target, exchange.body) ??
          explainSetting(cause, id, settings) ??
          explainRefusal(cause, target, exchange.body, hasRoom))
        : null;
    if (refusal?.field) onRefused(refusal.field);
    throw fail(refusal ?? explainFailure(cause, endpoint));
  }
  const problem = explainStop(stop, id);
  if (problem) throw fail(problem);
  // These two refuse a long prompt and never cut it.
  if (target.host !== "openai" && target.host !== "anthropic")
    refuseCutPrompt(id, request, reply, "give the model a larger context window on its server");
  return {
    ...said,
    ...reply,
    stop: /length|max_tokens|context_window|pause_turn/i.test(stop) ? "length" : "finished",
  };
}

/** Null for a reply that the model ended itself, or that reached a limit on its length. */
function explainStop(stop: string, id: string): Explanation | null {
  const reason = excerpt(stop, 80);
  if (/content_filter|refusal|safety|recitation|prohibited/i.test(stop)) {
    const message = `The provider's filter stopped the reply of ${id} (${reason}). Reword the task, or choose another model.`;
    return { kind: "rejected", retryable: false, message };
  }
  if (stop === "schema_enforcement_failed")
    return {
      kind: "schema-rejected",
      retryable: false,
      message: `${id} could not be held to the JSON schema.`,
    };
  if (!/error|abort|malformed|insufficient_system_resource/i.test(stop)) return null;
  return {
    kind: "interrupted",
    retryable: true,
    message: `${id} stopped in the middle of its reply (${reason}). Try again.`,
  };
}
