import { randomBytes, randomUUID } from "node:crypto";
import { link, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@crosscheck/core/input-error";

export const shortestSecret = 32;

const pathIn = (dataDir: string): string => join(dataDir, "secret.key");
const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

function unusable(dataDir: string, reason: string | undefined): InputError {
  return new InputError(
    `Secrets are encrypted with ${pathIn(dataDir)}, which cannot be used (${reason}). Repair it, or set CROSSCHECK_SECRET.`,
  );
}

/** Null when there is none yet. */
export async function readSecretFile(dataDir: string): Promise<string | null> {
  const text = await readFile(pathIn(dataDir), "utf8").catch((error: unknown) => {
    if (codeOf(error) === "ENOENT") return null;
    throw unusable(dataDir, codeOf(error));
  });
  if (text !== null && text.trim().length < shortestSecret) throw unusable(dataDir, "it is too short");
  return text?.trim() ?? null;
}

/** Gives the secret that is there afterwards, which another process may have made first. */
export async function createSecretFile(dataDir: string): Promise<string> {
  const secret = randomBytes(32).toString("base64url");
  const draft = `${pathIn(dataDir)}.${randomUUID()}`;
  try {
    await mkdir(dataDir, { recursive: true });
    await writeFile(draft, `${secret}\n`, { mode: 0o600, flush: true });
    // A link appears whole, and never replaces a file.
    await link(draft, pathIn(dataDir));
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw unusable(dataDir, codeOf(error));
  } finally {
    await rm(draft, { force: true }).catch(() => {});
  }
  return (await readSecretFile(dataDir)) ?? secret;
}
