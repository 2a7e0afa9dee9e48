import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { isAbsolute, join, posix, resolve } from "node:path";
import type { Host } from "@crosscheck/core/input/promptfoo/reading";
import { runNunjucks } from "@crosscheck/core/input/promptfoo/run-nunjucks";
import picomatch from "picomatch";
import { readText } from "../input/read-text";
import type { ScriptPool } from "./script-pool";

interface Disk extends Pick<Host, "verifiers">, Pick<NonNullable<Host["machine"]>, "given"> {
  folder: string;
  encoding: string | undefined;
  /** Gets the path of each file that is read. */
  files: string[];
  scripts: ScriptPool;
}

/** The user's own machine, from the configuration's folder. */
export function diskHost({ folder, encoding, files, scripts, verifiers, given }: Disk): Host {
  return {
    async read(path) {
      const name = isAbsolute(path) ? path : join(folder, path);
      if (!existsSync(name)) return null;
      files.push(name);
      return { name, text: await readText(name, encoding) };
    },
    async find(pattern) {
      const { base, glob } = picomatch.scan(pattern);
      const recursive = glob.includes("/") || glob.includes("**");
      const names = await readdir(resolve(folder, base), { recursive }).catch(() => []);
      const matches = picomatch(glob);
      const paths = names.map((name) => name.replaceAll("\\", "/")).filter((name) => matches(name));
      return paths.sort().map((name) => posix.join(base, name));
    },
    render: runNunjucks,
    verifiers,
    machine: {
      env: process.env,
      given,
      transform: (code, input) => scripts.run(code, folder, input),
      call: (path, name, input) => scripts.call({ path: resolve(folder, path), name }, input),
    },
  };
}
