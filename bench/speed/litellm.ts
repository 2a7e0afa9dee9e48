import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { eventually } from "@crosscheck/server/testing/test-server";
import { freePort } from "../../apps/cli/src/testing/crosscheck";
import type { Route } from "./streams";

/** LiteLLM's proxy before the same provider, with one worker and no database, so it stores nothing. */
export async function withLiteLlm<T>(
  program: string,
  providerUrl: string,
  work: (route: Route) => Promise<T>,
): Promise<T> {
  if (Object.values(networkInterfaces()).some((addresses) => addresses?.some(({ internal }) => !internal)))
    throw new Error("LiteLLM may call out, so run this in a network namespace that has only loopback.");
  const [cwd, port, apiKey] = [
    mkdtempSync(join(tmpdir(), "crosscheck-bench-")),
    await freePort(),
    `sk-${crypto.randomUUID()}`,
  ];
  const config = {
    model_list: [
      { model_name: "m", litellm_params: { model: "openai/m", api_base: providerUrl, api_key: "none" } },
    ],
    general_settings: { master_key: apiKey },
  };
  writeFileSync(join(cwd, "config.yaml"), JSON.stringify(config));
  const proxy = spawn(program, ["--config", "config.yaml", "--host", "127.0.0.1", "--port", String(port)], {
    cwd,
    env: {
      NODE_ENV: "production",
      HOME: cwd,
      PATH: process.env.PATH,
      LITELLM_LOCAL_MODEL_COST_MAP: "True",
      LITELLM_LOG: "ERROR",
      LITELLM_MODE: "PRODUCTION",
    },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const ended = once(proxy, "exit");
  try {
    const url = `http://127.0.0.1:${port}`;
    await eventually<unknown>(
      () => proxy.exitCode !== null || fetch(`${url}/health/liveliness`).catch(() => null),
    );
    return await work({ url: `${url}/v1`, apiKey });
  } finally {
    proxy.kill("SIGKILL");
    await ended;
    rmSync(cwd, { recursive: true });
  }
}
