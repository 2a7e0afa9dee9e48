import { readMessages } from "@crosscheck/core/case/read-messages";
import { InputError } from "@crosscheck/core/input-error";
import { readGivenUsage } from "@crosscheck/core/ledger/read-given-usage";
import { limits } from "@crosscheck/core/limits";
import {
  type ChatReply,
  type Message,
  type Model,
  type ServiceWork,
  unknownUsage,
} from "@crosscheck/core/models/model";
import { ModelError, type ModelErrorOptions } from "@crosscheck/core/models/model-error";
import type { SettingName } from "@crosscheck/core/models/producer-settings";
import { mapTexts } from "@crosscheck/core/parse/map-texts";
import type { ServiceOptions } from "@crosscheck/core/targets/named-targets";
import { formatNumber } from "@crosscheck/core/text/format";
import { hideKey } from "../hide-key";
import { settingsRefusal, throwRefusal } from "../refuse-settings";
import { requestScope, TimeoutError } from "../request-scope";

export interface ServiceInput extends ServiceWork {
  /** The whole prompt. In a repair it ends in the earlier answer and the feedback. */
  messages: Message[];
}

export type ServiceReply = Pick<ChatReply, "text" | "context" | "transcript" | "statedUsd"> & {
  /** A usage object under any provider's names. */
  usage?: Record<string, unknown>;
};

/** The one part in which services differ. */
export interface Service {
  /** The names that a request is filled from. Without `task` or `messages` it gets no repair. */
  takes: string[];
  /** What may stand in no message and no reply. */
  secrets?: string[];
  /** Makes one request, and ends it when the signal says so. A `ServiceFailure` says whether to try again. */
  send(input: ServiceInput, signal: AbortSignal): Promise<ServiceReply>;
}

/** Its message goes on from the service's name: "answered 500". */
export class ServiceFailure extends Error {
  readonly kind: ModelError["kind"];
  /** Without `retryable`, it is tried again only where the user has set `retries`. */
  readonly options: Partial<ModelErrorOptions>;

  constructor(
    message: string,
    options: ServiceFailure["options"] = {},
    kind: ModelError["kind"] = "service-failed",
  ) {
    super(message);
    this.options = options;
    this.kind = kind;
  }
}

const defaultTimeoutSeconds = 300;
/** A shorter secret could stand in an answer by chance. */
const shortestSecret = 8;

/** A service under the `Model` contract, by which it shares the ledger, budgets, retries and places of models. */
export function serviceModel(
  id: string,
  { takes, secrets = [], send }: Service,
  { timeoutSeconds = defaultTimeoutSeconds, retries }: ServiceOptions = {},
): Model {
  const refuses: NonNullable<Model["refuses"]> = (settings) =>
    settingsRefusal(id, settings, Object.keys(settings) as SettingName[]);
  const hide = (text: string): string =>
    secrets.reduce(
      (rest, secret) => (secret.length < shortestSecret ? rest : rest.replaceAll(secret, "[key]")),
      text,
    );

  function explain(error: unknown): ModelError {
    const { kind, message, options } =
      error instanceof ServiceFailure
        ? error
        : error instanceof TimeoutError
          ? new ServiceFailure(
              `timed out: it gave ${error.message}. Raise its timeoutSeconds if it needs longer`,
            )
          : new ServiceFailure(`failed: ${error instanceof Error ? error.message : String(error)}`);
    const said = secrets.reduce(hideKey, message).replace(/\.$/, "");
    return new ModelError(kind, `${id} ${said}.`, { retryable: retries !== undefined, ...options, retries });
  }

  const unknown = { weights: null, architecture: null, parameters: null, contextTokens: null };
  return {
    info: { id, ...unknown, tools: false, thinking: false, takes },
    refuses,
    async *chat({ work, messages, settings = {} }, signal) {
      throwRefusal(refuses(settings));
      if (!work)
        throw explain(new ServiceFailure("is no model, and can only be a producer", { retryable: false }));
      const scope = requestScope(signal, timeoutSeconds * 1000);
      let reply: ChatReply;
      try {
        reply = chatReply(mapTexts(await send({ ...work, messages }, scope.signal), hide) as ServiceReply);
      } catch (error) {
        signal.throwIfAborted();
        throw explain(scope.signal.aborted ? scope.signal.reason : error);
      } finally {
        scope.end();
      }
      yield { channel: "text", text: reply.text };
      return reply;
    },
  };
}

function chatReply({ usage, ...reply }: ServiceReply): ChatReply {
  const unusable = (what: string): Error => new ServiceFailure(`gave ${what}`, { retryable: false });
  if (reply.text.length > limits.output)
    throw unusable(`an answer over the limit of ${formatNumber(limits.output)} characters`);
  try {
    readMessages(reply.transcript ?? []);
    const counts = { usage: usage ? readGivenUsage(usage) : unknownUsage, rawUsage: usage ?? null };
    return { ...reply, ...counts, thinking: "", toolCalls: [], stop: "finished" };
  } catch (error) {
    throw error instanceof InputError
      ? unusable(`a usage or a transcript that cannot be read. ${error.message}`)
      : error;
  }
}
