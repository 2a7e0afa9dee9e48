import type { ModelErrorKind } from "@crosscheck/core/models/model-error";
import { excerpt } from "@crosscheck/core/text/format";
import { type Endpoint, settingOf } from "../endpoint";
import { metPlainHttp, rootCause } from "../root-cause";
import { WireError } from "../wire-error";

export interface Explanation {
  kind: ModelErrorKind;
  retryable: boolean;
  message: string;
  retryAfterMs?: number | null;
}

/** Sent with 429 or 400, although waiting does not help. */
const outOfCredit = /insufficient_quota|spend_limit|billing_(?:error|hard_limit)|credit balance/i;
/** Gemini sends it with 400. */
const wrongKey = /authentication_error|api key not valid|valid api key/i;
const busy = /rate_limit|overloaded/i;

export const quote = ({ message }: Error): string => excerpt(message, 300).replace(/\.$/, "");

/** For any request. */
export function explainFailure(error: unknown, endpoint: Endpoint): Explanation {
  if (!(error instanceof WireError)) return ofConnection(error, endpoint);
  return { ...ofReply(error, endpoint), retryAfterMs: error.retryAfterMs };
}

function ofConnection(error: unknown, endpoint: Endpoint): Explanation {
  const { name, url } = endpoint;
  const { code, message: reason } = rootCause(error);
  if (code === "UND_ERR_SOCKET" || code === "ECONNRESET" || code === "EPIPE") {
    const message = `${name} at ${url} closed the connection without answering. Try again.`;
    return { kind: "interrupted", retryable: true, message };
  }
  const address = settingOf(endpoint, "url");
  if (metPlainHttp(error)) {
    const message = `The server at ${url} does not speak https. Start ${address} with http://, or correct its port.`;
    return { kind: "unreachable", retryable: false, message };
  }
  const message =
    code === "ECONNREFUSED"
      ? `Nothing answers at ${url}. Start the server there, or correct ${address}.`
      : `${name} cannot be reached at ${url} (${excerpt(reason, 200)}). Check the network, or correct ${address}.`;
  return { kind: "unreachable", retryable: true, message };
}

function ofReply(error: WireError, endpoint: Endpoint): Explanation {
  const { name, url } = endpoint;
  const { status, fault } = error;
  const [said, all] = [quote(error), `${error.codes} ${error.message}`];
  const address = settingOf(endpoint, "url");
  const passing = (kind: ModelErrorKind, message: string) => ({ kind, message, retryable: true });
  const refused = (message: string): Explanation => ({ kind: "rejected", message, retryable: false });

  if (fault === "cut" || fault === "unfinished")
    return passing("interrupted", `${name} stopped in the middle of its reply. Try again.`);
  if (fault === "unreadable") {
    return passing(
      "server-error",
      `The reply from ${url} could not be read (${excerpt(error.message, 80)}). Check ${address}${pathHint(endpoint)}.`,
    );
  }
  if (status === 402 || outOfCredit.test(all))
    return refused(`${name} is out of credit or over its spending limit (${said}). Check the account there.`);
  if (status === 401 || status === 403 || wrongKey.test(all))
    return refused(
      `${name} denied access (${said}). ${endpoint.apiKey ? "Check" : "Set"} ${settingOf(endpoint, "key")}.`,
    );
  if (status === 429 || status === 503 || status === 529 || busy.test(error.codes))
    return passing(
      "busy",
      `${name} is busy (${said}). Try again in a moment, or lower its concurrency limit.`,
    );
  if (status === null)
    return passing("interrupted", `${name} stopped in the middle of its reply (${said}). Try again.`);
  if (status >= 500 || status === 408 || status === 409)
    return passing("server-error", `${name} failed (${said}). Try again.`);
  if (status < 400)
    return refused(`${url} answered with a redirect, which is never followed. Correct ${address}.`);
  if (status === 404 || status === 405)
    return refused(`${url} does not answer as expected (${said}). Check ${address}${pathHint(endpoint)}.`);
  return refused(`${name} refused the request (${said}).`);
}

function pathHint({ kind, url }: Endpoint): string {
  return kind === "openai" && !url.includes("/v1") ? ", which usually ends in /v1" : "";
}
