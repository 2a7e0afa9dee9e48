import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "@crosscheck/core/input-error";
import { rootCause } from "@crosscheck/providers/root-cause";
import type { Routes } from "@crosscheck/server/api/api";
import { hc } from "hono/client";

/** The team's Crosscheck, as the command line reaches it. */
export interface TeamServer {
  url: string;
  /** A request that fails throws an `InputError` that names the cause. */
  api: ReturnType<typeof hc<Routes>>["api"];
}

/** The waits before further tries. Together they outlast a restart of the server. */
const retryDelays = [250, 1000, 4000];
const timeoutMilliseconds = 120_000;

/** Null unless `CROSSCHECK_URL` is set. */
export function teamServer(env: NodeJS.ProcessEnv): TeamServer | null {
  const [given, key] = [env.CROSSCHECK_URL?.trim(), env.CROSSCHECK_API_KEY?.trim()];
  if (!given) return null;
  const parsed = URL.canParse(given) ? new URL(given) : null;
  if (!parsed || !/^https?:$/.test(parsed.protocol))
    throw new InputError("CROSSCHECK_URL must be an address such as https://crosscheck.example.com.");
  if (!key || !/^[!-~]+$/.test(key))
    throw new InputError(
      "CROSSCHECK_URL is set, so CROSSCHECK_API_KEY must hold an API key. Make one in Settings.",
    );
  const url = parsed.origin;

  const headers = { authorization: `Bearer ${key}` };
  const retrying = async (address: string | URL | Request, init?: RequestInit): Promise<Response> => {
    for (let tries = 0; ; tries++) {
      const signal = AbortSignal.timeout(timeoutMilliseconds);
      const answer = await fetch(address, { ...init, redirect: "manual", signal })
        .then(async (response) => ({ status: response.status, json: parseObject(await response.text()) }))
        .catch(rootCause);
      if ("status" in answer && answer.status < 300 && answer.json) return Response.json(answer.json);
      const delay = retryDelays[tries];
      const mayPass = !("status" in answer) || answer.status >= 500 || answer.status === 429;
      if (mayPass && delay !== undefined) await sleep(delay);
      else if (!("status" in answer)) throw new InputError(`Cannot reach ${url}: ${answer.message}.`);
      else throw new InputError(`${url} answered ${answer.status}: ${explain(answer.json)}`);
    }
  };
  return { url, api: hc<Routes>(url, { fetch: retrying, headers }).api };
}

function explain(problem: Record<string, unknown> | null): string {
  return typeof problem?.detail === "string"
    ? problem.detail
    : "That is not Crosscheck's answer. Check CROSSCHECK_URL, and whether it needs https.";
}

function parseObject(text: string): Record<string, unknown> | null {
  try {
    const value = JSON.parse(text);
    return typeof value === "object" ? value : null;
  } catch {
    return null;
  }
}
