import { dirname, isAbsolute, join } from "node:path";
import { readSource } from "@crosscheck/core/input/read-source";
import type { ReadOptions } from "@crosscheck/core/input/source";
import { readBytes, readOptions } from "./read-text";

/** How a file is read that may be a suite with its cases in another. `read` gets that one's path. */
export function suiteReadOptions(
  file: string,
  bytes: Uint8Array,
  encoding: string | undefined,
  read: string[] = [],
): ReadOptions {
  return {
    ...readOptions(bytes, encoding),
    async readBeside(named) {
      const path = isAbsolute(named) ? named : join(dirname(file), named);
      read.push(path);
      const cases = await readBytes(path);
      return readSource(cases, path, readOptions(cases, encoding));
    },
  };
}
