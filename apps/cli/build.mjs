import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
await build({
  // Threads are started from files beside the chunks that start them.
  entryPoints: {
    crosscheck: "src/main.ts",
    "code-thread": "src/code/code-thread.ts",
    "job-thread": "src/host/job-thread.ts",
    "verifier-thread": "src/own-verifiers/verifier-thread.ts",
    "pglite-thread": "../../packages/db/src/embedded/pglite-thread.mjs",
    "ruff-thread": "../../packages/core/src/verifiers/syntax/ruff-thread.mjs",
  },
  outdir: "dist",
  outExtension: { ".js": ".mjs" },
  bundle: true,
  // Each command is a chunk of its own, so `verify` loads neither the web app nor the database.
  splitting: true,
  minifyWhitespace: true,
  minifySyntax: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // The OpenAPI library asks for zod-to-json-schema only when it is given a schema of Zod 3.
  external: [
    "zod-to-json-schema",
    "jiti",
    // Nunjucks asks for it only to watch files.
    "chokidar",
    "next",
    "pg",
    "@electric-sql/pglite",
    "@astral-sh/ruff-wasm-nodejs",
  ],
  logLevel: "warning",
  // Bundled CommonJS packages call `require` for Node's own modules.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
});
chmodSync("dist/crosscheck.mjs", 0o755);
