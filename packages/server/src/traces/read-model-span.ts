import { InputError } from "@crosscheck/core/input-error";
import type { CallEnd } from "@crosscheck/core/ledger/call-events";
import { fieldsOf, parsed, stringOf } from "@crosscheck/core/parse/loose-json";
import { storable } from "@crosscheck/db/storable";
import { canonicalModelId } from "@crosscheck/providers/model-id";
import { type Span, textIn } from "./read-spans";
import { readUsage } from "./read-usage";

export interface ModelSpan {
  /** As `provider/name`: the one that was asked for, and the one that answered. */
  model: string;
  answeredAs: string;
  responseId: string | null;
  /** An agent or a chain, whose counts are the sum of the calls under it. */
  isSum: boolean;
  isEmbedding: boolean;
  end: Omit<CallEnd, "number" | "costUsd">;
}

const providers = Object.entries({
  azure: /^az(?:ure)?\b/,
  google: /^(?:gcp|google|gemini|vertex)/,
  aws: /^(?:aws|amazon|bedrock)/,
  mistral: /^mistral/,
  "x-ai": /^x_?ai/,
});

const times = { from: Date.UTC(2000, 0), aheadMilliseconds: 86_400_000 };

/** Null for a span that tells of no call to a model. Throws an `InputError` for one that cannot be booked. */
export function readModelSpan(span: Span): ModelSpan | null {
  const { attributes, start, end, hasFailed } = span;
  const operation = textIn(
    attributes,
    "ai.operationId",
    "openinference.span.kind",
    "gen_ai.operation.name",
    "llm.request.type",
  );
  const asked =
    textIn(attributes, "gen_ai.request.model", "ai.model.id", "llm.request.model_name") ??
    stringOf(fieldsOf(parsed(attributes["llm.invocation_parameters"])).model);
  const answered = textIn(
    attributes,
    "gen_ai.response.model",
    "ai.response.model",
    "llm.model_name",
    "embedding.model_name",
  );
  const isEmbedding = /embed/i.test(operation ?? "");
  const { usage, rawUsage } = readUsage(span, isEmbedding);
  const isCall = operation
    ? /^(?:chat|(?:text_)?completion|generate_content|embeddings?|llm)$|\.do[A-Z]/i.test(operation)
    : (asked ?? answered) !== undefined;
  const isCounted = (usage.inputTokens ?? usage.outputTokens) !== null;
  if (!isCall && !isCounted) return null;
  if (!(start >= times.from && start < Date.now() + times.aheadMilliseconds))
    throw new InputError("startTimeUnixNano is not a time of this century that has come, in nanoseconds.");

  const system = textIn(
    attributes,
    "gen_ai.provider.name",
    "gen_ai.system",
    "ai.model.provider",
    "llm.provider",
    "llm.system",
  );
  const lower = system?.toLowerCase() ?? "";
  const provider =
    providers.find(([, names]) => names.test(lower))?.[0] ?? (lower.split(/[./]/)[0] || "client");
  const idOf = (name = "unnamed"): string =>
    canonicalModelId(name.startsWith(`${provider}/`) ? name : `${provider}/${name}`)
      .slice(0, 200)
      .replace(/[\s\p{C}]/gu, "_");
  const responseId =
    textIn(attributes, "gen_ai.response.id", "ai.response.id") ??
    // OpenInference has it only in the provider's reply.
    /^\{\s*"id":\s*"([^"]+)"/.exec(textIn(attributes, "output.value") ?? "")?.[1];
  return {
    model: idOf(asked ?? answered),
    answeredAs: idOf(answered ?? asked),
    // The AI SDK makes one up where the provider gave none.
    responseId: responseId && !/^ai(?:txt|obj)-/.test(responseId) ? storable(responseId.slice(0, 200)) : null,
    isSum: !isCall,
    isEmbedding,
    end: {
      status: hasFailed ? "failed" : "completed",
      usage,
      rawUsage: isCounted ? rawUsage : null,
      durationMs: end >= start && end - start < 2 ** 31 ? end - start : null,
      // A message could quote the prompt, and the ledger outlasts the retention period.
      error: hasFailed
        ? (textIn(attributes, "error.type")?.slice(0, 100) ?? "The span ended in an error")
        : null,
    },
  };
}
