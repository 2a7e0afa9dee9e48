import { readFileSync } from "node:fs";

/**
 * Modules of one function each that bring a large library, which few runs need. Options are validated
 * synchronously, so `import()` cannot defer them. Each is built alone and required on its first call.
 */
export const deferred = {
  compileSchema: "verifiers/json/compile-schema",
  compilePattern: "verifiers/regex/compile-pattern",
  // Built alone because it finds Ruff from its own address, which the quick script does not have.
  askRuff: "verifiers/syntax/ask-ruff",
};

/** @type {import("esbuild").Plugin} */
export const deferModules = {
  name: "defer-modules",
  setup({ onLoad }) {
    for (const [name, path] of Object.entries(deferred)) {
      onLoad({ filter: new RegExp(`${path.replaceAll("/", "[\\\\/]")}\\.ts$`) }, () => ({
        contents: `let loaded;
          export function ${name}(...given) {
            loaded ??= require("./${name}.cjs");
            return loaded.${name}(...given);
          }`,
      }));
    }
  },
};

/**
 * esbuild drops the unused parts of Zod, such as its translations, only from a namespace import.
 * @type {import("esbuild").Plugin}
 */
export const trimZod = {
  name: "trim-zod",
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]src[\\/].*\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace('import { z } from "zod"', 'import * as z from "zod"'),
      loader: "ts",
    }));
  },
};

/**
 * Naming `Headers` makes Node load the whole of its `fetch`, which the Ollama adapter does without.
 * @type {import("esbuild").Plugin}
 */
export const spareFetch = {
  name: "spare-fetch",
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]ollama[\\/]dist[\\/]browser\.mjs$/ }, ({ path }) => {
      const [source, test] = [readFileSync(path, "utf8"), "headers instanceof Headers"];
      if (!source.includes(test)) throw new Error(`${path} no longer has "${test}". Update spareFetch.`);
      return { contents: source.replace(test, "headers?.forEach && $&") };
    });
  },
};

/**
 * Leaves out the code of every command but `run` and `verify`.
 * @type {import("esbuild").Plugin}
 */
export const quickCommandsOnly = {
  name: "quick-commands-only",
  setup({ onResolve }) {
    onResolve({ filter: /^\.\// }, ({ kind, importer, path }) => {
      const isCommand = kind === "dynamic-import" && /(?:program|-command)\.ts$/.test(importer);
      return isCommand && !/\/(?:run|verify)$/.test(path) ? { external: true } : null;
    });
  },
};
