import { ollamaEmbedder } from "../embed";
import type { Provider, PullProgress } from "../provider";
import { requestScope } from "../request-scope";
import { readReply, WireError } from "../wire-error";
import { checkHealth } from "./ask";
import { createCatalog } from "./catalog";
import { chat, ollamaRefusal } from "./chat";
import { type Explanation, explainFailure, quote, toModelError } from "./explain-failure";
import type { OllamaHost } from "./ollama-host";
import { progressLine } from "./replies";
import { streamJson } from "./send";

const noSuchModel = /file does not exist|not found|invalid model name/i;
const tooOld = /newer version of ollama/i;
const network = /pull model manifest|max retries exceeded|dial tcp|tls:|i\/o timeout/i;

export async function* pull(
  host: OllamaHost,
  name: string,
  signal: AbortSignal,
): AsyncGenerator<PullProgress> {
  const scope = requestScope(signal);
  try {
    for await (const raw of streamJson(host, "pull", { model: name }, scope.signal)) {
      const { status, completed, total } = readReply(progressLine, raw);
      yield total ? { status, completed: completed ?? 0, total } : { status, completed: null, total: null };
    }
  } catch (error) {
    signal.throwIfAborted();
    const reported = error instanceof WireError && (error.fault === "error-line" || error.status === 400);
    throw reported ? toModelError(explain(error, name), error) : explainFailure(error, host);
  } finally {
    scope.end();
  }
}

function explain(error: WireError, name: string): Explanation {
  if (noSuchModel.test(error.message)) {
    const message = `Ollama's library has no model named "${name}". Check the name and its tag.`;
    return { kind: "unknown-model", retryable: false, message };
  }
  if (tooOld.test(error.message)) {
    return {
      kind: "rejected",
      retryable: false,
      message: `${name} needs a newer Ollama. Update it, then pull again.`,
    };
  }
  if (network.test(error.message)) {
    const message = `Ollama cannot reach its registry to pull ${name} (${quote(error)}). Check the network and HTTPS_PROXY on Ollama's machine.`;
    return { kind: "unreachable", retryable: true, message };
  }
  const message = `Ollama could not pull ${name} (${quote(error)}). Check its free disk space and its log, then pull again.`;
  return { kind: "server-error", retryable: true, message };
}

export function createOllamaProvider(host: OllamaHost, contextTokens: number): Provider {
  const catalog = createCatalog(host, contextTokens);
  return {
    async open(name, signal, use) {
      if (use === "embedding") return ollamaEmbedder(host, name);
      const info = await catalog.find(name, signal);
      return {
        info,
        refuses: (settings) => ollamaRefusal(info, settings),
        chat: (request, callSignal) => chat({ host, name, info }, request, callSignal),
      };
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
