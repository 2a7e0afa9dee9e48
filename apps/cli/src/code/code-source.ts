import { resolve } from "node:path";

/** Code as a suite gives it: written out, or `file://path[:function]`. */
export type CodeSource = { code: string } | { path: string; name: string | null };

export function codeSource(given: string, folder: string): CodeSource {
  const [, path, name = null] = /^file:\/\/(.+?)(?::([\w$.]+))?$/.exec(given.trim()) ?? [];
  return path === undefined ? { code: given } : { path: resolve(folder, path), name };
}

/** Calls a user's function with the output and its context. Rejects when that throws or takes too long. */
export interface CodeRunner {
  call(source: CodeSource, output: unknown, context: object): Promise<unknown>;
  close(): Promise<void>;
}
