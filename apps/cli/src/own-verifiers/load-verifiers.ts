import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "@crosscheck/core/input-error";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { commandId } from "@crosscheck/core/verifiers/command/command-id";
import type { Registry } from "@crosscheck/core/verifiers/verifier";
import { atEnd } from "../at-end";

const verifierSeconds = 20;

/** The built-in verifiers, `more`, and those in the files of `--verifier`. */
export async function loadVerifiers(files: string[] = [], more: Registry = []): Promise<Registry> {
  const others = [...builtInVerifiers, ...more];
  if (files.length === 0) return others;
  const [{ importVerifiers }, { containVerifier }, { openThreadPool }] = await Promise.all([
    import("./import-verifiers"),
    import("./contain-verifier"),
    import("../host/thread-pool"),
  ]);
  const paths = [...new Set(files.map((file) => resolve(file)))];
  const script = fileURLToPath(new URL("verifier-thread.mjs", import.meta.url));
  const threads = openThreadPool(script, verifierSeconds, paths);
  atEnd(threads.close);
  const all = [...others];
  for (const path of paths) {
    for (const own of await importVerifiers(path)) {
      if (own.id === commandId || all.some(({ id }) => id === own.id))
        throw new InputError(`${path} has a verifier with the id "${own.id}", which is taken. Rename it.`);
      all.push(containVerifier(own, threads));
    }
  }
  return all;
}
