import type { Provider } from "../provider";
import { checkHealth } from "./ask";
import { createCatalog } from "./catalog";
import { chat } from "./chat";
import type { OllamaHost } from "./ollama-host";
import { pull } from "./pull";

export function createOllamaProvider(host: OllamaHost, contextTokens: number): Provider {
  const catalog = createCatalog(host, contextTokens);
  return {
    async open(name, signal) {
      const info = await catalog.find(name, signal);
      return { info, chat: (request, callSignal) => chat({ host, name, info }, request, callSignal) };
    },
    list: catalog.list,
    health: (signal) => checkHealth(host, signal),
    async *pull(name, signal) {
      try {
        yield* pull(host, name, signal);
      } finally {
        catalog.forget();
      }
    },
  };
}
