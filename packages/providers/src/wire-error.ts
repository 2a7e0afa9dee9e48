import type { z } from "zod";
import { rootCause } from "./root-cause";
import { readErrorBody } from "./sdk/read-error-body";

export function readReply<Shape>(schema: z.ZodType<Shape>, value: unknown): Shape {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new WireError("unreadable", JSON.stringify(value) ?? "not JSON", { cause: result.error });
}

/** Failures to find the server, to connect to it or to trust it. */
const neverSent =
  /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|(?:UND_ERR_)?CONNECT_TIMEOUT)$|CERT/;

/** Someone stopped waiting, which does not stop the model. 524 is Cloudflare's. */
const timeouts = [408, 504, 524];

/** Whether a request that failed so was not served. Behind a timeout or a broken reply a model may have run. */
export function wasRefused(failure: unknown): boolean {
  if (!(failure instanceof WireError)) return neverSent.test(rootCause(failure).code ?? "");
  const status = failure.fault === "status" ? failure.status : null;
  return status !== null && !timeouts.includes(status);
}

/** What went wrong on the wire, before it is put into words for the user. */
export type WireFault =
  /** A status other than 2xx. */
  | "status"
  /** An `{"error"}` line in a stream that began with 200. */
  | "error-line"
  /** A line or a body that is not what the API sends. */
  | "unreadable"
  /** The connection broke after the reply had begun. */
  | "cut"
  /** The stream ended in good order, but without its final line. */
  | "unfinished";

export interface WireErrorOptions {
  status?: number;
  codes?: string;
  retryAfterMs?: number | null;
  cause?: unknown;
}

export class WireError extends Error {
  override readonly name = "WireError";
  readonly fault: WireFault;
  readonly status: number | null;
  /** The provider's own names for the fault, such as `insufficient_quota`. */
  readonly codes: string;
  readonly retryAfterMs: number | null;

  constructor(fault: WireFault, message: string, options: WireErrorOptions = {}) {
    super(message, { cause: options.cause });
    this.fault = fault;
    this.status = options.status ?? null;
    this.codes = options.codes ?? "";
    this.retryAfterMs = options.retryAfterMs ?? null;
  }
}

/** The message of an `{"error": ...}` body, or null for any other value. */
export function errorField(body: unknown): string | null {
  if (typeof body !== "object" || body === null || !("error" in body)) return null;
  return readErrorBody(body).message || JSON.stringify(body.error);
}

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
