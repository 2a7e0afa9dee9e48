import type { z } from "zod";
import type { Health } from "../provider";
import { requestScope } from "../request-scope";
import { parseJson, readReply } from "../wire-error";
import { explainFailure } from "./explain-failure";
import type { OllamaHost } from "./ollama-host";
import { versionReply } from "./replies";
import { sendJson, textOf } from "./send";

export async function checkHealth(host: OllamaHost, signal: AbortSignal | null): Promise<Health> {
  const about = { provider: host.name, url: host.url };
  try {
    const { version } = await ask(host, "version", versionReply, { signal, timeoutMs: 3_000 });
    return { ...about, reachable: true, version: version ?? null, problem: null };
  } catch (error) {
    const problem = error instanceof Error ? error.message : String(error);
    return { ...about, reachable: false, version: null, problem };
  }
}

/** A request for metadata. Unlike a chat, it has no good reason to take long. */
export async function ask<Shape>(
  host: OllamaHost,
  route: string,
  schema: z.ZodType<Shape>,
  { body, signal, timeoutMs = 20_000 }: { body?: object; signal: AbortSignal | null; timeoutMs?: number },
): Promise<Shape> {
  const scope = requestScope(signal, timeoutMs);
  try {
    const response = await sendJson(host, route, body ?? null, scope.signal);
    return readReply(schema, parseJson(await textOf(response)));
  } catch (error) {
    signal?.throwIfAborted();
    throw explainFailure(error, host);
  } finally {
    scope.end();
  }
}
