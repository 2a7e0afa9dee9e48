import { ModelError, type ModelErrorKind } from "@crosscheck/core/models/model-error";
import { excerpt, formatNumber } from "@crosscheck/core/text/format";
import { TimeoutError } from "../request-scope";
import { metPlainHttp, rootCause } from "../root-cause";
import { WireError, wasRefused } from "../wire-error";
import type { OllamaHost } from "./ollama-host";

export interface Explanation {
  kind: ModelErrorKind;
  retryable: boolean;
  message: string;
}

/** Ollama's wording differs between its engines. */
const overflow = /context (length|size|window)|exceed_context|(prompt|input) (is )?(too long|longer than)/i;
/** Sent with status 500, although a second try cannot succeed. */
const badSchema = /invalid (json schema|format)/i;
const outOfMemory = /requires more (system )?memory|out of memory/i;

/** Ollama's own words, fit to go inside a sentence. */
export function quote(error: Error): string {
  return excerpt(error.message, 300).replace(/\.$/, "");
}

export function toModelError({ kind, message, retryable }: Explanation, cause: unknown): ModelError {
  const retryAfterMs = cause instanceof WireError ? cause.retryAfterMs : null;
  return new ModelError(kind, message, { retryable, retryAfterMs, refused: wasRefused(cause), cause });
}

/** For any request. */
export function explainFailure(error: unknown, host: OllamaHost): ModelError {
  if (error instanceof ModelError) return error;
  return toModelError(error instanceof WireError ? ofReply(error, host) : ofConnection(error, host), error);
}

function ofConnection(error: unknown, { url, loopback, setting }: OllamaHost): Explanation {
  const { code, message: reason } = rootCause(error);
  if (code === "ECONNRESET" || code === "EPIPE") {
    const message = `Ollama at ${url} closed the connection without answering. Check that it is still running, then try again.`;
    return { kind: "interrupted", retryable: true, message };
  }
  if (metPlainHttp(error)) {
    const message = `The server at ${url} does not speak https. Start ${setting} with http://, or correct its port.`;
    return { kind: "unreachable", retryable: false, message };
  }
  const message =
    code === "ECONNREFUSED"
      ? `Ollama is not running at ${url}. Start it${loopback ? "" : " there"} with "ollama serve", or set ${setting} to where it runs.`
      : `Ollama cannot be reached at ${url} (${excerpt(reason, 200)}). ${error instanceof TimeoutError ? "Restart it" : "Check the network"}, or correct ${setting}.`;
  return { kind: "unreachable", retryable: true, message };
}

function ofReply(error: WireError, { url, setting }: OllamaHost): Explanation {
  const status = error.status ?? 500;
  if (error.fault === "cut" || error.fault === "unfinished") {
    const message = `Ollama at ${url} stopped in the middle of its reply. Check that it is still running, then try again.`;
    return { kind: "interrupted", retryable: true, message };
  }
  if (error.fault === "unreadable") {
    const message = `The reply from ${url} could not be read (${excerpt(error.message, 80)}). Check that ${setting} points at Ollama, and that no proxy alters its replies.`;
    return { kind: "server-error", retryable: true, message };
  }
  if (status === 429 || status === 503) {
    const message = `Ollama is busy (${quote(error)}). Try again in a moment, or lower --concurrency.`;
    return { kind: "busy", retryable: true, message };
  }
  if (status >= 500) {
    const message = `Ollama failed (${quote(error)}). Try again, and read Ollama's log if it happens again.`;
    return { kind: "server-error", retryable: true, message };
  }
  return { kind: "rejected", retryable: false, message: refusal(status, quote(error), url, setting) };
}

function refusal(status: number, said: string, url: string, setting: string): string {
  if (status < 400)
    return `${url} answered with a redirect, which is never followed. Set ${setting} to Ollama's own address.`;
  if (/cloud is disabled/i.test(said))
    return "That model runs in Ollama's cloud, which is turned off on this server. Choose a local model.";
  if (status === 401 || status === 403)
    return `${url} denied access (${said}). Check ${setting} and its credentials.`;
  if (status === 404)
    return `${url} does not answer as Ollama does (${said}). Check ${setting}, which takes no /v1 or /api at its end.`;
  return `Ollama refused the request (${said}). Check the model's name, or choose another model.`;
}

/** For the failures that only a chat has. Null for the rest. */
export function explainChatFailure(error: unknown, id: string, contextTokens: number): ModelError | null {
  if (!(error instanceof WireError)) return null;
  const final = (kind: ModelErrorKind, message: string) =>
    toModelError({ kind, message, retryable: false }, error);
  if (error.fault === "unfinished") {
    return final(
      "interrupted",
      `Ollama ended the reply of ${id} unfinished, as it does when a model keeps repeating one token. Reword the task, or choose another model.`,
    );
  }
  if (error.fault !== "status" && error.fault !== "error-line") return null;
  if (outOfMemory.test(error.message)) {
    return final(
      "server-error",
      `${id} does not fit in memory (${quote(error)}). Choose a smaller model, or lower CROSSCHECK_CONTEXT_TOKENS.`,
    );
  }
  if (overflow.test(error.message)) {
    return final(
      "context-overflow",
      `The prompt is longer than the context window of ${id} (${formatNumber(contextTokens)} tokens). Shorten the task or its documents, or raise CROSSCHECK_CONTEXT_TOKENS if the model allows more.`,
    );
  }
  if (badSchema.test(error.message)) {
    return final(
      "schema-rejected",
      `Ollama cannot hold ${id} to the JSON schema (${quote(error)}). Update Ollama, or choose another model.`,
    );
  }
  if (/does not support tools/.test(error.message)) {
    return final("tools-rejected", `${id} cannot use tools (${quote(error)}). Choose another model.`);
  }
  if (error.fault === "status") return null;
  const message = `${id} stopped in the middle of its reply (${quote(error)}). Try again; if it repeats, check Ollama's log and the free memory.`;
  return toModelError({ kind: "interrupted", retryable: true, message }, error);
}
