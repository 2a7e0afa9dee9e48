import { fileURLToPath } from "node:url";
import type { ThreadPool } from "@crosscheck/server/platform/threads/threads";
import type { CodeRunner } from "./code-source";

/** Its threads start with the first call, and serve all later ones until one has to be stopped. */
export function javascriptRunner(
  seconds: number,
  script: string = fileURLToPath(new URL("code-thread.mjs", import.meta.url)),
): CodeRunner {
  let pool: Promise<ThreadPool> | undefined;
  return {
    async call(...input) {
      pool ??= import("../host/thread-pool").then(({ openThreadPool }) => openThreadPool(script, seconds));
      const json = await (await pool).run("call", input);
      return typeof json === "string" ? JSON.parse(json) : undefined;
    },
    close: async () => (await pool)?.close(),
  };
}
