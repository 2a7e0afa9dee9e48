import type { z } from "zod";
import { readReply } from "../read-reply";
import { requestScope } from "../request-scope";
import { parseJson } from "../wire-error";
import { explainFailure } from "./explain-failure";
import type { OllamaHost } from "./ollama-host";
import { sendJson, textOf } from "./send";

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
