import type { Health } from "../provider";
import { ask } from "./ask";
import type { OllamaHost } from "./ollama-host";
import { versionReply } from "./replies";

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
