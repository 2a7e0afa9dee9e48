import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./run.mjs";

/**
 * Writes the main entry of `packages/core` to `dist`, with its types, as the package's own main entry.
 * @returns {Promise<void>}
 */
export async function buildLibrary() {
  const outdir = join(root, "dist");
  rmSync(outdir, { recursive: true, force: true });
  // Imported late, because a fresh clone has it only once its dependencies are installed.
  const { build } = await import("esbuild");
  await build({
    entryPoints: {
      index: join(root, "packages/core/src/index.ts"),
      "ruff-thread": join(root, "packages/core/src/verifiers/syntax/ruff-thread.mjs"),
    },
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    // A verifier's schema is written with the same Zod that checks it.
    external: ["zod", "@astral-sh/ruff-wasm-nodejs"],
    logLevel: "warning",
    banner: {
      js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
    },
  });
  run(process.execPath, [
    join(root, "node_modules/typescript/bin/tsc"),
    "-p",
    "packages/core/tsconfig.library.json",
  ]);
  // Node's own resolution needs the extensions that a bundler's does without.
  for (const name of readdirSync(outdir, { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".d.ts"),
  )) {
    const file = join(outdir, name);
    writeFileSync(file, readFileSync(file, "utf8").replace(/((?:from |import\()"\.[^"]+)"/g, '$1.js"'));
  }
}
