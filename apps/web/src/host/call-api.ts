import { pageUser } from "./page-user";

interface ApiOptions {
  method?: "POST" | "PUT" | "DELETE" | "GET";
  body?: unknown;
  signal?: AbortSignal;
  /** Finishes even if the page is reloaded or closed. For small bodies only. */
  outlivePage?: boolean;
}

/** Throws an error whose message is fit to show. */
async function request(
  path: string,
  { method = "POST", body, signal, outlivePage }: ApiOptions,
): Promise<Response> {
  const json = body === undefined ? undefined : JSON.stringify(body);
  const response = await fetch(path, {
    method,
    signal,
    keepalive: outlivePage && (json?.length ?? 0) < 5000,
    headers: { "x-crosscheck-user": pageUser(), ...(json && { "content-type": "application/json" }) },
    body: json,
  }).catch((error) => {
    throw signal?.aborted
      ? error
      : new Error("The server does not answer. Check that Crosscheck is running, then try again.");
  });
  if (response.ok) return response;
  if (response.status === 401 && !path.endsWith("/sign-in")) {
    throw new Error(
      "You have been signed out. Sign in again in another tab, then try again here: nothing that you typed is lost.",
    );
  }
  const problem: { detail?: string } = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The server answered ${response.status}.`, { cause: response.status });
}

/** Whether the server refused because of what it holds now, such as somebody else's change. */
export function isConflict(error: unknown): boolean {
  return error instanceof Error && error.cause === 409;
}

export async function callApi<Result = void>(path: string, options: ApiOptions = {}): Promise<Result> {
  const response = await request(path, options);
  return response.status === 204 ? (undefined as Result) : response.json();
}
