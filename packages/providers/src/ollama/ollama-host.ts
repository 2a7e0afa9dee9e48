import { isIPv6 } from "node:net";
import { unescape as percentDecode } from "node:querystring";
import { InputError } from "@crosscheck/core/input-error";
import type { Endpoint } from "../endpoint";

export interface OllamaHost {
  /** The endpoint's name, with which the ids of its models start. */
  name: string;
  /** Where the address was set, for messages. */
  setting: string;
  /** Where requests go. It holds no credentials and is safe to show. */
  url: string;
  /** The Authorization header, for an address written with a user name and password. */
  authorization: string | null;
  headers?: Endpoint["headers"];
  /** The `host:port` on which an Ollama started here would answer. Null when none could. */
  loopback: string | null;
}

/** Addresses that tell the server to listen everywhere, and what a client dials to reach it. */
const wildcards: Record<string, string> = { "0.0.0.0": "127.0.0.1", "[::]": "[::1]" };

/** A key written as `user:password` is for a proxy's basic authentication. */
export function ollamaHostOf({ name, url, apiKey, headers }: Endpoint): OllamaHost {
  const basic = apiKey?.includes(":") && `Basic ${Buffer.from(apiKey).toString("base64")}`;
  return {
    ...parseOllamaHost(url),
    name,
    headers,
    setting: `the address of ${name} in Settings`,
    authorization: basic || (apiKey && `Bearer ${apiKey}`),
  };
}

/** The key from which `ollamaHostOf` would make these credentials. */
export function keyOf({ authorization }: OllamaHost): string | null {
  const [scheme, value = null] = authorization?.split(" ") ?? [];
  return value && scheme === "Basic" ? Buffer.from(value, "base64").toString() : value;
}

/** Reads OLLAMA_HOST by Ollama's rules: the port is 11434 unless a scheme is given, whose own port applies. */
export function parseOllamaHost(value: string | undefined): OllamaHost {
  const text = (value ?? "").trim().replace(/^["'\s]+|["'\s]+$/g, "");
  const [, scheme, credentials = "", address = "", path = ""] =
    /^(?:(\w+):\/\/)?([^/]*@)?([^/]*)(.*)$/s.exec(text) ?? [];
  const bracketed = isIPv6(address) ? `[${address}]` : address;
  const host = bracketed === "" || bracketed.startsWith(":") ? `127.0.0.1${bracketed}` : bracketed;
  const port = scheme || /:\d+$/.test(host) ? "" : ":11434";
  const url = URL.parse(`${scheme ?? "http"}://${credentials}${host}${port}${path}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.port === "0" || (address === "" && path !== "")) {
    throw new InputError(
      `OLLAMA_HOST is not an address: "${text.replace(/^(\w+:\/\/)?.*@/s, "$1")}". Write it as host:port or as a URL, such as http://127.0.0.1:11434.`,
    );
  }

  url.hostname = wildcards[url.hostname] ?? url.hostname;
  const prefix = url.pathname.replace(/\/+$/, "");
  const local = /^(localhost|\[::1\]|127(\.\d+){3})$/.test(url.hostname);
  const user = `${percentDecode(url.username)}:${percentDecode(url.password)}`;
  return {
    name: "ollama",
    setting: "OLLAMA_HOST",
    url: url.origin + prefix,
    authorization: user === ":" ? cloudKey(url) : `Basic ${Buffer.from(user).toString("base64")}`,
    loopback: local && url.protocol === "http:" && prefix === "" ? `${url.hostname}:${url.port || 80}` : null,
  };
}

/** Ollama's own clients send this key to its cloud, and to no other host. */
function cloudKey({ origin }: URL): string | null {
  const key = process.env.OLLAMA_API_KEY;
  return key && origin === "https://ollama.com" ? `Bearer ${key}` : null;
}
