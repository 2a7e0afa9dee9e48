import type { ModelErrorKind } from "@crosscheck/core/models/model-error";
import type { ProducerSettings } from "@crosscheck/core/models/producer-settings";
import { settingsIn, settingsRefusal } from "../refuse-settings";
import type { WireError } from "../wire-error";
import type { Target } from "./dialect";
import { type Explanation, quote } from "./explain-failure";

const overflow =
  /context[ _](?:length|size|window|limit)|exceed_context|(?:prompt|input) (?:is )?too long|input token count|maximum model length|request_too_large/i;
const noSuchModel =
  /model_not_found|not a valid model|invalid model|\bmodel\b.{0,300}(?:not found|does not exist)|not_found_error model:/i;
const noTools =
  /(?:not|n't) support (?:tool|function)|support tool use|tool[ _-]choice.{0,40}(?:requires|not supported)|tools param|(?:tools?|function calling).{0,30}not (?:supported|enabled)/i;
/** Tools that are refused only beside something else are tools that the model has. */
const otherFeature = /reasoning|thinking|stream|response_format|json|schema|strict|parallel/i;
const badSchema =
  /schema|response_format|output_config|output format|structured output|grammar|invalid format/i;
/** Groq sends these with 400 when the model has written a faulty tool call or object, which the next try may not. */
const badGeneration = /tool_use_failed|json_validate_failed/;
/** One request is over a minute's tokens, its output limit included. Groq sends it with 413, and OpenAI with 429. */
const perMinute = /request too large.*tokens per min/i;
/** Not the advice to use one name of the limit instead of the other. */
const limitTooHigh = /^(?!.*instead).*max_(?:completion_|output_)?tokens/;
const missingThinking = /reasoning_content.{0,60}(?:passed back|missing)|missing.{0,20}reasoning_content/i;

/** Fields that a request can do without, or has another spelling for. */
const optional: Record<string, RegExp> = {
  max_tokens: /max_tokens.*max_completion_tokens.{0,2} instead/,
  temperature: /temperature/,
  stream_options: /stream_options|include_usage/,
  reasoning_effort: /reasoning[_. ]effort/i,
  reasoning: /reasoning\.effort/,
  include: /encrypted[ _]content.{0,20}not supported/i,
  chat_template_kwargs: /chat_template_kwargs/,
  thinking: /thinking.{0,40}disabled/,
};

export interface Refusal extends Explanation {
  /** What later requests must do without. */
  field?: string;
}

/** A setting of the user's is never left out to please a server. */
export function explainSetting(error: WireError, id: string, settings: ProducerSettings): Refusal | null {
  const all = `${error.codes} ${error.message.slice(0, 2000)}`;
  if (![400, 422].includes(error.status ?? 0) || badGeneration.test(all) || overflow.test(all)) return null;
  const message = settingsRefusal(id, settings, settingsIn(all), quote(error));
  return message === null ? null : { kind: "rejected", retryable: false, message };
}

/** For the refusals that only a chat meets, given what was sent. Null for the rest. */
export function explainRefusal(
  error: WireError,
  { name: model, info: { id } }: Target,
  body: object,
  hasReasoningRoom: boolean,
): Refusal | null {
  if (error.fault !== "status" && error.fault !== "error-line") return null;
  const [said, all] = [quote(error), `${error.codes} ${error.message.slice(0, 2000)}`];
  if ([401, 402, 429, 503, 529].includes(error.status ?? 0) && !perMinute.test(all)) return null;
  const besideName = otherFeature.test(model) ? all.replaceAll(model, "") : all;
  const sent = (field: string): boolean => (body as Record<string, unknown>)[field] !== undefined;
  const final = (kind: ModelErrorKind, message: string): Refusal => ({ kind, message, retryable: false });
  const amended = (field: string, message: string): Refusal => ({
    kind: "rejected",
    message,
    retryable: true,
    retryAfterMs: 0,
    field,
  });

  if (badGeneration.test(error.codes))
    return {
      kind: "server-error",
      retryable: true,
      message: `${id} wrote a reply that its server could not read (${said}). Try again.`,
    };
  if (hasReasoningRoom && (perMinute.test(all) || limitTooHigh.test(all)))
    return amended(
      "reasoningRoom",
      `${id} does not take so high an output limit (${said}). Later requests ask for less.`,
    );
  if (perMinute.test(all)) {
    const message = `${id} is over its limit of tokens a minute (${said}). Try again, shorten the task, or raise the account's limit.`;
    // Not "busy", which would hold back the endpoint's other calls for one that may never fit.
    return { kind: "rejected", retryable: true, retryAfterMs: error.retryAfterMs, message };
  }
  if (missingThinking.test(all))
    return amended(
      "missingThinking",
      `${id} wants its earlier thinking back (${said}). Later requests send it.`,
    );
  if (error.status === 413 || overflow.test(all)) {
    return final(
      "context-overflow",
      `The prompt does not fit the context window of ${id} (${said}). Shorten the task or its documents, or use a larger window.`,
    );
  }
  if (sent("tools") && noTools.test(all) && !otherFeature.test(besideName))
    return { ...final("tools-rejected", `${id} cannot use tools (${said}).`), field: "tools" };
  if ((sent("response_format") || sent("text") || sent("output_config")) && badSchema.test(all))
    return final("schema-rejected", `${id} cannot be held to the JSON schema (${said}).`);
  if (noSuchModel.test(all))
    return final(
      "unknown-model",
      `There is no model ${id} (${said}). Check its name, and the key's access to it.`,
    );
  const field = Object.entries(optional).find(([name, words]) => sent(name) && words.test(all))?.[0];
  return field
    ? amended(field, `${id} does not take ${field} (${said}). Later requests leave it out.`)
    : null;
}
