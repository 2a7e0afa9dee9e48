/** The innermost reason of a failure. `fetch` wraps every network error in "fetch failed". */
export function rootCause(error: unknown): { code: string | null; message: string } {
  if (!(error instanceof Error)) return { code: null, message: String(error) };
  const inner: unknown = error instanceof AggregateError ? error.errors[0] : error.cause;
  if (inner instanceof Error) return rootCause(inner);
  return {
    code: "code" in error && typeof error.code === "string" ? error.code : null,
    message: error.message,
  };
}

/** Whether an https address led to a server that speaks plain http, by OpenSSL's words for that. */
export function metPlainHttp(error: unknown): boolean {
  return /wrong version number|packet length too long/i.test(rootCause(error).message);
}
