import { InputError } from "@crosscheck/core/input-error";
import { type Endpoint, variablesOf } from "./endpoint";
import { readApiKey, readEndpointUrl, readHeaders } from "./read-endpoint";

const defaultUrls = { openai: "https://api.openai.com/v1", anthropic: "https://api.anthropic.com" };

/**
 * The endpoints `openai` and `anthropic`, where their variables are set. Other programs read the same
 * variables, so a wrong one disables its endpoint and stops nothing else.
 */
export function environmentEndpoints(variables: Record<string, string | undefined>): Endpoint[] {
  return (["openai", "anthropic"] as const).flatMap((kind): Endpoint[] => {
    const names = variablesOf[kind];
    const [url = "", key = ""] = [variables[names.url]?.trim(), variables[names.key]?.trim()];
    // Local servers need no key. ANTHROPIC_BASE_URL alone is for a program that signs in another way.
    if (!key && (!url || kind === "anthropic")) return [];
    const endpoint = { name: kind, kind, source: "environment" } as const;
    try {
      const address = url ? readEndpointUrl(kind, url, names.url) : defaultUrls[kind];
      const headers = readHeaders(variables[names.headers] ?? "", names.headers);
      return [{ ...endpoint, url: address, apiKey: readApiKey(key, names.key), headers }];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return [{ ...endpoint, url: "", apiKey: null, problem: error.message }];
    }
  });
}
