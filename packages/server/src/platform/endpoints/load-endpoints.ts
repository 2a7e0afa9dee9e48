import type { Transaction } from "@crosscheck/db/database";
import type { Endpoint, EndpointKind } from "@crosscheck/providers/endpoint";
import { parseOllamaHost } from "@crosscheck/providers/ollama/ollama-host";
import type { Environment } from "../environment";
import type { Vault } from "../vault";

export interface EndpointSetting {
  endpoint: Endpoint;
  /** The most calls in flight, in all processes together. */
  concurrency: number | null;
  /** What was sealed under a secret that this process does not have. */
  unreadable?: { key: boolean; headers: boolean };
}

export interface EndpointSources {
  environment: Environment;
  vault: Vault;
}

/** Binding a key to its address keeps even an edit of the database from sending it elsewhere. */
export const keyPurpose = (kind: string, url: string): string => `endpoint ${kind} ${url}`;
export const headersPurpose = (kind: string, url: string): string => `headers ${kind} ${url}`;

/** `ollama`, those of the environment, then those of Settings. Of two with one name, the saved one counts. */
export async function loadEndpoints(
  db: Transaction,
  { environment, vault }: EndpointSources,
): Promise<EndpointSetting[]> {
  const rows = await db.endpoint.findMany({ orderBy: { name: "asc" } });
  const { url } = parseOllamaHost(environment.ollamaHost);
  const ollama: Endpoint = { name: "ollama", kind: "ollama", url, apiKey: null, source: "environment" };
  const settings = [ollama, ...environment.endpoints].flatMap((endpoint): EndpointSetting[] => {
    const row = rows.find(({ name }) => name === endpoint.name);
    if (row?.url) return [];
    const { tools = true, vendor = null, concurrency = null } = row ?? {};
    return [{ endpoint: { ...endpoint, tools, vendor }, concurrency }];
  });
  for (const { url, sealedKey, sealedHeaders, concurrency, kind, ...rest } of rows) {
    if (url === null) continue;
    const apiKey = sealedKey && (await vault.open(sealedKey, keyPurpose(kind, url)));
    const headers = sealedHeaders && (await vault.open(sealedHeaders, headersPurpose(kind, url)));
    const unreadable = { key: Boolean(sealedKey && !apiKey), headers: Boolean(sealedHeaders && !headers) };
    const lost = unreadable.key ? "key" : unreadable.headers && "headers";
    const problem = lost
      ? `The ${lost} of ${rest.name} cannot be decrypted here. Give every process the same CROSSCHECK_SECRET, or enter the ${lost} again in Settings.`
      : undefined;
    const endpoint: Endpoint = {
      ...rest,
      kind: kind as EndpointKind,
      url,
      apiKey,
      headers: headers ? JSON.parse(headers) : undefined,
      source: "settings",
      problem,
    };
    settings.push({ endpoint, concurrency, unreadable });
  }
  return settings;
}
