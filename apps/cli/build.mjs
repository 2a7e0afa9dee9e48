import { execFileSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { deferModules, deferred, quickCommandsOnly, spareFetch, trimZod } from "./bundling/plugins.mjs";

/** @type {import("esbuild").BuildOptions} */
const common = {
  outdir: "dist",
  bundle: true,
  minifyWhitespace: true,
  minifySyntax: true,
  platform: "node",
  target: "node20",
  logLevel: "warning",
};

const deferredFiles = Object.keys(deferred).map((name) => `./${name}.cjs`);
const plugins = [deferModules, trimZod, spareFetch];

rmSync("dist", { recursive: true, force: true });
await build({
  ...common,
  entryPoints: Object.entries(deferred).map(([out, path]) => ({ out, in: `@crosscheck/core/${path}` })),
  outExtension: { ".js": ".cjs" },
  format: "cjs",
  define: { "import.meta.url": "__filename" },
  plugins: [trimZod],
});
await build({
  ...common,
  // Threads are started from files beside the chunks that start them.
  entryPoints: {
    main: "src/main.ts",
    "job-thread": "src/host/job-thread.ts",
    "pglite-thread": "../../packages/db/src/embedded/pglite-thread.mjs",
  },
  outExtension: { ".js": ".mjs" },
  // Each command is a chunk of its own, so `verify` loads neither the web app nor the database.
  splitting: true,
  format: "esm",
  // The OpenAPI library asks for zod-to-json-schema only when it is given a schema of Zod 3.
  external: ["zod-to-json-schema", "next", "pg", "@electric-sql/pglite", ...deferredFiles],
  plugins,
  // Bundled CommonJS packages call `require` for Node's own modules.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
});
// One script, since V8 keeps compiled code only for scripts. See src/launch.ts.
await build({
  ...common,
  entryPoints: { quick: "src/main.ts" },
  format: "cjs",
  supported: { "dynamic-import": false },
  external: deferredFiles,
  plugins: [quickCommandsOnly, ...plugins],
  banner: { js: '(function(require){"use strict";' },
  footer: { js: "})" },
});
execFileSync(process.execPath, ["bundling/write-code-cache.mjs"], { stdio: ["ignore", "ignore", "inherit"] });

await build({
  ...common,
  entryPoints: { crosscheck: "src/launch.ts" },
  outExtension: { ".js": ".mjs" },
  format: "esm",
});
chmodSync("dist/crosscheck.mjs", 0o755);
