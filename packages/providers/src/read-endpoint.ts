import { InputError } from "@crosscheck/core/input-error";
import type { EndpointKind } from "./endpoint";
import { parseOllamaHost } from "./ollama/ollama-host";

const line = /^([\w!#$%&'*+.^`|~-]+):[ \t]*([!-~][ -~]*)$/;
/** What describes the request or its connection, and so is the adapter's to set. */
const reserved =
  /^(?:host|accept(?:-encoding)?|content-.*|transfer-encoding|connection|keep-alive|upgrade|expect|te|trailer|user-agent)$/;
const mostCharacters = 8000;

/** Reads `Name: value` lines. Undefined for none. Its errors start with `label`, and quote no value. */
export function readHeaders(
  text: string,
  label: string,
  allowed: string[] = [],
): Record<string, string> | undefined {
  if (text.length > mostCharacters) throw new InputError(`${label} must be at most 8,000 characters.`);
  const headers = new Map<string, string>();
  for (const [index, given] of text.split("\n").entries()) {
    if (given.trim() === "") continue;
    const [, written, value] = line.exec(given.trim()) ?? [];
    if (!written || !value)
      throw new InputError(
        `${label} must be written "Name: value" in ASCII, one a line. Line ${index + 1} is not.`,
      );
    const name = written.toLowerCase();
    if (reserved.test(name) && !allowed.includes(name))
      throw new InputError(`${label} may not set ${name}, which Crosscheck sets.`);
    if (headers.has(name)) throw new InputError(`${label} may set ${name} only once.`);
    headers.set(name, value);
  }
  return headers.size > 0 ? Object.fromEntries(headers) : undefined;
}

/** The routes that the adapters add themselves, which people paste along with the address. */
const ownRoutes: Record<EndpointKind, RegExp> = {
  openai: /\/(?:chat\/completions|responses|models)$/,
  anthropic: /\/v1(?:\/messages|\/models)?$/,
  ollama: /\/(?:v1|api)$/,
};

const unquoted = (text: string): string => text.trim().replace(/^(["'])(.*)\1$/s, "$2");

/** One spelling of a base address. Its errors start with `label`, and never quote what may hold a key. */
export function readEndpointUrl(kind: EndpointKind, value: string, label: string): string {
  const text = unquoted(value);
  if (/^(?:\w+:\/\/)?[^/]*@|[?#]/.test(text)) {
    throw new InputError(`${label} may not hold a user name, a password or a query. Give the key by itself.`);
  }
  const url = URL.parse(kind === "ollama" ? ollamaUrl(text) : text);
  if (!url || !/^https?:$/.test(url.protocol) || text.length > 2000) {
    const example = { openai: "8080/v1", anthropic: "8080", ollama: "11434" }[kind];
    throw new InputError(`${label} must be a URL, such as http://127.0.0.1:${example}.`);
  }
  return url.origin + url.pathname.replace(/\/+$/, "").replace(ownRoutes[kind], "");
}

function ollamaUrl(text: string): string {
  try {
    return text && parseOllamaHost(text).url;
  } catch {
    return "";
  }
}

/** Null for none. A key that no header could carry is refused here, since `fetch` would quote it. */
export function readApiKey(value: string, label: string): string | null {
  const key = unquoted(value).replace(/^Bearer\s+/i, "");
  if (/^[!-~]{0,4000}$/.test(key)) return key || null;
  throw new InputError(
    `${label} must be at most 4,000 ASCII characters, with no space or line break. Copy it again.`,
  );
}
