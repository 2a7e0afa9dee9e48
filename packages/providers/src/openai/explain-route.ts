import type { Target } from "../sdk/dialect";
import { quote } from "../sdk/explain-failure";
import type { Refusal } from "../sdk/explain-refusal";
import type { WireError } from "../wire-error";

/** OpenAI names the other route. Azure says only that this one is not for the model. */
const needsResponses = /\/responses|responses api|chatCompletion operation does not work/i;
/** The route is missing, is not for this model, or is outside the key's scopes. */
const lacksResponses =
  /\bresponses\b|(?:model|operation|api version) (?:is )?(?:not supported|unsupported)|OperationNotSupported/i;

/** OpenAI's own hosts get the Responses API, and others Chat Completions, until they ask for the other. */
export function usesResponses({ host, refused }: Target): boolean {
  return !refused.has("responses") && (host === "openai" || host === "azure" || refused.has("chat"));
}

/** For a refusal that is about which of OpenAI's two APIs was used. Null for the rest. */
export function explainRoute(error: WireError, target: Target, body: object): Refusal | null {
  const { status, fault } = error;
  if (fault !== "status" || ![400, 401, 403, 404, 405, 501].includes(status ?? 0)) return null;
  const { info, refused } = target;
  const [said, all] = [quote(error), `${error.codes} ${error.message.slice(0, 2000)}`];
  const next = (field: string, message: string): Refusal => ({
    kind: "rejected",
    retryable: true,
    retryAfterMs: 0,
    field,
    message: `${info.id} ${message}`,
  });
  if (usesResponses(target)) {
    const noRoute = (status ?? 0) >= 404 && !/model|deployment/i.test(all);
    return noRoute || lacksResponses.test(all)
      ? next("responses", `cannot use the Responses API here (${said}). Later requests use Chat Completions.`)
      : null;
  }
  if (!needsResponses.test(all)) return null;
  if (!refused.has("responses"))
    return next("chat", `needs the Responses API (${said}). Later requests use it.`);
  if ("tools" in body && body.tools && /reasoning_effort/.test(all) && !refused.has("reasoningWithTools"))
    return next(
      "reasoningWithTools",
      `takes tools here only without reasoning (${said}). Later requests with tools turn it off.`,
    );
  const message = `${info.id} needs the Responses API, which its endpoint has refused (${said}). Allow /responses there, or choose another model.`;
  return { kind: "rejected", retryable: false, message };
}
