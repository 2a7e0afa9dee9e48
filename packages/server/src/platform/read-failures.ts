import { InputError } from "@crosscheck/core/input-error";
import { Refusal } from "./refusal";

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
