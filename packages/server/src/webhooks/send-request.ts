import { needsProxy } from "@crosscheck/providers/is-local-url";
import { loadUndici } from "@crosscheck/providers/load-undici";

/** Gives the receiver's status. Node's own `fetch` would ignore `HTTPS_PROXY`. */
export async function sendRequest(
  url: string,
  request: { headers: Record<string, string>; body: string; signal: AbortSignal },
): Promise<number> {
  const { fetch, Agent, EnvHttpProxyAgent } = await loadUndici();
  const dispatcher = needsProxy(url) ? new EnvHttpProxyAgent() : new Agent();
  try {
    return (await fetch(url, { ...request, method: "POST", redirect: "manual", dispatcher })).status;
  } finally {
    await dispatcher.destroy();
  }
}
