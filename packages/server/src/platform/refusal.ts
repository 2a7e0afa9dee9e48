import { InputError } from "@crosscheck/core/input-error";

/** For a page's read: what is wrong with the query, to be shown in place of the result. */
export function inputProblem(error: unknown): string {
  if (error instanceof InputError) return error.message;
  throw error;
}

/** For a page's read: null for what does not exist. */
export function notFound(error: unknown): null {
  if (error instanceof Refusal && error.status === 404) return null;
  throw error;
}

/** An operation that will not be done, with the HTTP status that says why. The message is for the user. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly status: 400 | 401 | 402 | 403 | 404 | 405 | 409 | 410 | 413 | 415 | 429 | 502 | 503;
  readonly retryAfterSeconds: number | undefined;

  constructor(status: Refusal["status"], message: string, retryAfterSeconds?: number) {
    super(message);
    this.status = status;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}
