import { resolve } from "node:path";

/** Code as a suite gives it: written out, or `file://path[:function]`. */
export type CodeSource =
  | { code: string /** By default `output` and `context`. */; parameters?: string[] }
  | {
      path: string;
      name: string | null /** What a class that the file exports is made with. */;
      options?: object;
    };

export function codeSource(given: string, folder: string): CodeSource {
  const [, path, name = null] = /^file:\/\/(.+?)(?::([\w$.]+))?$/.exec(given.trim()) ?? [];
  return path === undefined ? { code: given } : { path: resolve(folder, path), name };
}

/** Calls a user's function with the input. Rejects when that throws or takes too long. */
export interface CodeRunner {
  call(source: CodeSource, ...input: unknown[]): Promise<unknown>;
  close(): Promise<void>;
}
