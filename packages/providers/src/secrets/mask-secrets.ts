import { setImmediate } from "node:timers/promises";
import { maskMark } from "@crosscheck/core/case/mask-mark";
import { findSecrets } from "./find-secrets";

/** A text with its keys and tokens replaced by `[masked]`. They are added to `found`. */
export async function maskSecrets(text: string, found?: Set<string>): Promise<string> {
  let masked = "";
  let until = 0;
  for (const [start, end] of (await findSecrets(text)).sort(([a], [b]) => a - b)) {
    if (start >= until) masked += `${text.slice(until, start)}${maskMark}`;
    until = Math.max(until, end);
    found?.add(text.slice(start, end).replace(/\s+/g, " "));
  }
  return masked + text.slice(until);
}

/** Fewer characters of a key give nothing away, and may be a word. */
const shortestStart = 6;

/** No rule knows a key that a quote cuts off, so it is told by the whole one. */
function maskCutOff(text: string, secrets: Set<string>): string {
  return text.replace(/[^…]+…?/g, (quote) => {
    if (!quote.endsWith("…")) return quote;
    for (const secret of secrets) {
      const start = secret.slice(0, shortestStart);
      for (
        let at = quote.indexOf(start, quote.length - secret.length - 1);
        at >= 0;
        at = quote.indexOf(start, at + 1)
      )
        if (secret.startsWith(quote.slice(at, -1))) return `${quote.slice(0, at)}${maskMark}…`;
    }
    return quote;
  });
}

/** Longer than this without a pause, and a server would keep its other requests waiting. */
const turnMilliseconds = 20;

/** Masks every text in plain data and keeps its shape, so that a claim's step still points at its evidence. */
export async function maskAll<Data>(data: Data): Promise<Data> {
  const known = new Map<string, string>();
  const secrets = new Set<string>();
  let since = performance.now();

  async function maskText(text: string): Promise<string> {
    if (performance.now() - since > turnMilliseconds) {
      await setImmediate();
      since = performance.now();
    }
    const masked = known.get(text) ?? (await maskSecrets(text, secrets));
    known.set(text, masked);
    return masked;
  }

  async function mask(value: unknown, name: string): Promise<unknown> {
    if (typeof value === "string") {
      // OpenAI's arguments are JSON in a text, where escapes hide a key and a mask could take a quote with it.
      const inner = name === "arguments" ? parsedObject(value) : null;
      if (inner) {
        const masked = JSON.stringify(await mask(inner, ""));
        return masked === JSON.stringify(inner) ? value : masked;
      }
      // Some keys are known only by the name that they are given.
      const label = `${name.slice(-40).replace(/\W/g, "_")}=`;
      const masked = await maskText(label + value);
      return masked.startsWith(label) ? masked.slice(label.length) : masked;
    }
    if (typeof value !== "object" || value === null) return value;
    const entries: [string, unknown][] = [];
    for (const [key, each] of Object.entries(value))
      entries.push([await maskText(key), await mask(each, key)]);
    return Array.isArray(value) ? entries.map(([, each]) => each) : Object.fromEntries(entries);
  }

  const masked = await mask(data, "");
  if (secrets.size === 0) return masked as Data;
  // A quote may come before the text that it is from, so this waits until every key is known.
  return JSON.parse(JSON.stringify(masked), (_, value: unknown) =>
    typeof value === "string" ? maskCutOff(value, secrets) : value,
  ) as Data;
}

function parsedObject(text: string): object | null {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" ? value : null;
  } catch {
    return null;
  }
}
