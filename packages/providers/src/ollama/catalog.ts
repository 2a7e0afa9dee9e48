import { ModelError } from "@crosscheck/core/models/model-error";
import { excerpt } from "@crosscheck/core/text/format";
import { canonicalModelId } from "../model-id";
import type { InstalledModel } from "../provider";
import { sharedLookup } from "../shared-lookup";
import { WireError } from "../wire-error";
import { ask } from "./ask";
import { canChat, type OllamaModelInfo, readModelInfo } from "./model-info";
import type { OllamaHost } from "./ollama-host";
import { type ShowReply, showReply, tagsReply } from "./replies";

export interface Catalog {
  find(name: string, signal: AbortSignal): Promise<OllamaModelInfo>;
  list(signal: AbortSignal): Promise<InstalledModel[]>;
  /** Drops what is cached, after a change to the installed models. */
  forget(): void;
}

interface Tag {
  name: string;
  digest: string | null;
  sizeBytes: number | null;
}

/** Long enough to serve a batch from one request, short enough to notice a name given to other weights. */
const keepMs = 2_000;
const namesShown = 12;

export function createCatalog(host: OllamaHost, contextTokens: number): Catalog {
  const described = sharedLookup(describe, keepMs);

  /** Null for a model that cannot chat. */
  async function describe(name: string): Promise<OllamaModelInfo | null> {
    const shown = await show(host, name);
    if (shown && !canChat(shown)) return null;
    const info = readModelInfo(host, name, shown ?? {}, contextTokens);
    if (info.weights) return info;

    // The digest is weaker evidence: a copy shares it, but a model derived from the same weights does not.
    const tags = await readTags(host, null).catch((error: unknown) => {
      if (shown && statusOf(error) === 404) return [];
      throw error;
    });
    const tag = tags.find((candidate) => candidate.name.toLowerCase() === name.toLowerCase());
    if (!shown && !tag) throw notInstalled(host, name, tags);
    return { ...info, weights: tag?.digest ?? null };
  }

  return {
    async find(name, signal) {
      const info = await described.get(name, signal);
      if (info) return info;
      const message = `${host.name}/${name} cannot chat: it is made for embeddings or images. Choose a chat model.`;
      throw new ModelError("rejected", message, { retryable: false });
    },
    async list(signal) {
      const models: InstalledModel[] = [];
      for (const { name, sizeBytes } of await readTags(host, signal)) {
        const info = await described.get(name, signal).catch((error: unknown) => {
          // One damaged or just removed model must not hide the others.
          if (error instanceof ModelError && error.kind !== "unreachable") return null;
          throw error;
        });
        if (info) models.push({ ...info, sizeBytes });
      }
      return models.sort((a, b) => (a.id < b.id ? -1 : 1));
    },
    forget: described.clear,
  };
}

/** Null when the server does not know the name, or does not have this route. */
function show(host: OllamaHost, name: string): Promise<ShowReply | null> {
  return ask(host, "show", showReply, { body: { model: name }, signal: null }).catch((error: unknown) => {
    // 400 is the answer to a name that no model could have.
    if (statusOf(error) === 404 || statusOf(error) === 400) return null;
    throw error;
  });
}

async function readTags(host: OllamaHost, signal: AbortSignal | null): Promise<Tag[]> {
  const { models } = await ask(host, "tags", tagsReply, { signal });
  return (models ?? [])
    .map((tag) => ({
      name: canonicalModelId(tag.name ?? tag.model ?? ""),
      digest: tag.digest || null,
      sizeBytes: tag.size ?? null,
    }))
    .filter((tag) => tag.name !== "");
}

function statusOf(error: unknown): number | null {
  return error instanceof ModelError && error.cause instanceof WireError ? error.cause.status : null;
}

function notInstalled(host: OllamaHost, name: string, tags: Tag[]): ModelError {
  const ids = tags.map((tag) => `${host.name}/${tag.name}`).sort();
  const more = ids.length > namesShown ? ` and ${ids.length - namesShown} more` : "";
  const installed = ids.length
    ? `Installed: ${ids.slice(0, namesShown).join(", ")}${more}.`
    : "No model is installed yet.";
  const given = excerpt(name, 100);
  return new ModelError(
    "unknown-model",
    `Ollama has no model named "${given}". ${installed} Pull it in Settings, or with "ollama pull ${given}".`,
    { retryable: false },
  );
}
