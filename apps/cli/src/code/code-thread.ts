import workerpool from "workerpool";
import type { CodeSource } from "./code-source";
import { compileInline } from "./compile-inline";

// Standard output may be the command's JSON.
process.stdout.write = process.stderr.write.bind(process.stderr);

const loaded = new Map<string, Promise<unknown>>();

async function load(source: CodeSource): Promise<unknown> {
  if ("code" in source) {
    const inline = compileInline(source.code, source.parameters);
    // The code may be a function, written out.
    return async (...input: unknown[]) => {
      const value = await inline(...input);
      return typeof value === "function" ? value(...input) : value;
    };
  }
  const { createJiti } = await import("jiti");
  const exported = await createJiti(source.path, { fsCache: false }).import<Record<string, unknown>>(
    source.path,
  );
  const main = exported.default ?? exported;
  const { name, options } = source;
  const found = name === null ? main : (exported[name] ?? (main as Record<string, unknown>)[name]);
  if (Array.isArray(found)) return () => found;
  if (!options) return found;
  const isClass = typeof found === "function" && (/^class\b/.test(`${found}`) || found.prototype?.callApi);
  const provider = isClass ? Reflect.construct(found, [options]) : found;
  return provider?.callApi?.bind(provider) ?? found;
}

async function call(source: CodeSource, ...input: unknown[]): Promise<string | undefined> {
  const key = JSON.stringify(source);
  if (!loaded.has(key)) loaded.set(key, load(source));
  try {
    const run = await loaded.get(key);
    if (typeof run !== "function") throw new Error("the file exports no such function");
    return JSON.stringify(await run(...input));
  } catch (error) {
    // Anything may be thrown, and only an error survives the way out of a thread.
    throw new Error(String(error));
  }
}

workerpool.worker({ call });
