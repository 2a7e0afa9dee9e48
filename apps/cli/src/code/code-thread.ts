import workerpool from "workerpool";
import type { CodeSource } from "./code-source";
import { compileInline } from "./compile-inline";

// Standard output may be the command's JSON.
process.stdout.write = process.stderr.write.bind(process.stderr);

const loaded = new Map<string, Promise<unknown>>();

async function load(source: CodeSource): Promise<unknown> {
  if ("code" in source) return compileInline(source.code);
  const { createJiti } = await import("jiti");
  const exported = await createJiti(source.path, { fsCache: false }).import<Record<string, unknown>>(
    source.path,
  );
  const main = exported.default ?? exported;
  const { name } = source;
  return name === null ? main : (exported[name] ?? (main as Record<string, unknown>)[name]);
}

async function call(source: CodeSource, output: unknown, context: object): Promise<string | undefined> {
  const key = JSON.stringify(source);
  if (!loaded.has(key)) loaded.set(key, load(source));
  try {
    const run = await loaded.get(key);
    if (typeof run !== "function") throw new Error("the file exports no such function");
    return JSON.stringify(await run(output, context));
  } catch (error) {
    // Anything may be thrown, and only an error survives the way out of a thread.
    throw new Error(String(error));
  }
}

workerpool.worker({ call });
