import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@crosscheck/core/input-error";
import type { Environment } from "./environment";

export function hasDatabase({ databaseUrl, dataDir }: Environment): boolean {
  return Boolean(databaseUrl) || existsSync(join(dataDir, "postgres"));
}

/** Opening an embedded database makes one, which in the wrong folder would pass for an empty installation. */
export function requireDatabase(environment: Environment): void {
  if (hasDatabase(environment)) return;
  throw new InputError(
    `There is no database in ${environment.dataDir}. Run this in the server's folder and with its environment.`,
  );
}
