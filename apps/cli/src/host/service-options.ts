import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { createLog, type Log, logLevels } from "@crosscheck/server/admin/log";
import { readEnvironment } from "@crosscheck/server/platform/environment";
import type { ServiceOptions } from "@crosscheck/server/platform/services";
import { z } from "zod";
import { openThreadPool } from "./thread-pool";

/** The project's root, as seen from the bundle in apps/cli/dist. */
export const projectRoot: string = fileURLToPath(new URL("../../..", import.meta.url));

/** Several times what the largest draft that a request can hold takes on a slow machine. */
const jobSeconds = 120;

export interface HostOptions extends ServiceOptions {
  log: Log;
  requestsPerMinute: number | undefined;
}

export const hostSchema = z.object({
  CROSSCHECK_LOG_LEVEL: z
    .enum(logLevels, `Give one of ${logLevels.join(", ")}.`)
    .default("warn")
    .describe("`info` also logs each request."),
  CROSSCHECK_RATE_LIMIT: z.coerce
    .number("Give a number of requests a minute.")
    .int()
    .min(1)
    .optional()
    .describe(
      "The most requests a minute to one process, from one address or through the gateway with one key. By default 120000.",
    ),
});

/** `verifierFiles` are loaded by each thread. */
export function serviceOptions(verifierFiles?: string[]): HostOptions {
  const given = Object.fromEntries(Object.entries(process.env).filter(([, value]) => value?.trim()));
  const host = parseInput(hostSchema, given, "An environment variable is wrong");
  const log = createLog(host.CROSSCHECK_LOG_LEVEL, process.env);
  return {
    environment: readEnvironment(process.env),
    migrationsDir: join(projectRoot, "prisma/migrations"),
    openThreadPool: () =>
      openThreadPool(join(projectRoot, "apps/cli/dist/job-thread.mjs"), jobSeconds, verifierFiles),
    onError: (error) => log.error({ error }, "An operation failed"),
    log,
    requestsPerMinute: host.CROSSCHECK_RATE_LIMIT,
  };
}
