import type { IncomingMessage, ServerResponse } from "node:http";
import type { Refusal } from "../platform/refusal";

/** For each status, the error's type at Anthropic, and its type and code at OpenAI. */
const names: Record<Refusal["status"], [string, string, string | null]> = {
  400: ["invalid_request_error", "invalid_request_error", null],
  401: ["authentication_error", "invalid_request_error", "invalid_api_key"],
  402: ["billing_error", "insufficient_quota", "insufficient_quota"],
  403: ["permission_error", "invalid_request_error", null],
  404: ["not_found_error", "invalid_request_error", "unknown_url"],
  405: ["invalid_request_error", "invalid_request_error", null],
  409: ["invalid_request_error", "invalid_request_error", null],
  410: ["not_found_error", "invalid_request_error", null],
  413: ["request_too_large", "invalid_request_error", null],
  415: ["invalid_request_error", "invalid_request_error", null],
  429: ["rate_limit_error", "requests", "rate_limit_exceeded"],
  502: ["api_error", "server_error", null],
  503: ["api_error", "server_error", null],
};

/** Answers in the error form of the API that the request speaks, so that its client shows the message. */
export function refuse(
  { url = "", headers }: IncomingMessage,
  response: ServerResponse,
  refusal: Refusal,
): void {
  const { status, message, retryAfterSeconds } = refusal;
  const [anthropicType, type, code] = names[status];
  let body: object = { error: { message, type, param: null, code } };
  if (headers["anthropic-version"] || url.includes("/v1/messages"))
    body = { type: "error", error: { type: anthropicType, message } };
  else if (/^\/gateway\/[^/]*\/api\//.test(url)) body = { error: message };
  response
    .writeHead(status, {
      "content-type": "application/json",
      ...(retryAfterSeconds && { "retry-after": String(retryAfterSeconds) }),
      ...(status === 402 && { "x-should-retry": "false" }),
    })
    .end(JSON.stringify(body));
}
