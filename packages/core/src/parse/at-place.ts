import { InputError } from "../input-error";

/** Runs `work`, and starts the message of any `InputError` from it with where the fault stands. */
export function atPlace<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw placed(place, error);
  }
}

export function placed(place: string, error: unknown): unknown {
  return error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
}
