import { type Usage, unknownUsage } from "./model";

export type ModelErrorKind =
  | "unknown-model"
  | "unreachable"
  | "interrupted"
  | "context-overflow"
  | "busy"
  | "rejected"
  /** The server refused the request's `schema`. The same request without one may work. */
  | "schema-rejected"
  /** The server refused the request's `tools`, which it had not said beforehand. The model can do without. */
  | "tools-rejected"
  | "server-error"
  /** An HTTP service or a command gave no answer that could be read. */
  | "service-failed";

export interface ModelErrorOptions {
  retryable: boolean;
  retryAfterMs?: number | null;
  retries?: number;
  paused?: boolean;
  refused?: boolean;
  usage?: Usage;
  rawUsage?: Record<string, unknown> | null;
  cause?: unknown;
}

/** A provider's failure. The message says what happened and what to do, and is shown as it is. */
export class ModelError extends Error {
  override readonly name = "ModelError";
  readonly kind: ModelErrorKind;
  /** Whether the same request may succeed a moment later. */
  readonly retryable: boolean;
  /** How long the provider asked to be left alone. */
  readonly retryAfterMs: number | null;
  /** How often to try again at most, where the user has said. */
  readonly retries: number | undefined;
  /** Whether the endpoint now holds back all its calls, so that `admit` waits as long as is needed. */
  readonly paused: boolean;
  /** Whether there is nothing to bill: the request was answered with an error, or never arrived. */
  readonly refused: boolean;
  /** The counts that the provider reported although the call failed. They are spent, and belong in the ledger. */
  readonly usage: Usage;
  readonly rawUsage: Record<string, unknown> | null;

  constructor(kind: ModelErrorKind, message: string, options: ModelErrorOptions) {
    super(message, { cause: options.cause });
    this.kind = kind;
    this.retryable = options.retryable;
    this.retryAfterMs = options.retryAfterMs ?? null;
    this.retries = options.retries;
    this.paused = options.paused ?? false;
    this.refused = options.refused ?? false;
    this.usage = options.usage ?? unknownUsage;
    this.rawUsage = options.rawUsage ?? null;
  }
}
