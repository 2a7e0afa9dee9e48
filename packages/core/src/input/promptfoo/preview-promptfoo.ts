import picomatch from "picomatch/posix";
import { decodeText } from "../../parse/decode-text";
import { interpretNunjucks } from "./interpret-nunjucks";
import { type Promptfoo, PromptfooError, readPromptfoo } from "./read-promptfoo";
import type { Host } from "./reading";

export type HandedFiles = ReadonlyMap<string, Uint8Array>;

const parts = (path: string): string[] => path.split(/[\\/]/).filter((part) => !/^\.{0,2}$/.test(part));

/**
 * Reads a configuration away from its machine, with the files that were handed over, by their paths or bare names.
 * It runs none of its code and reads no environment.
 */
export async function previewPromptfoo(
  text: string,
  name: string,
  files: HandedFiles,
): Promise<Promptfoo | PromptfooError> {
  const claimed = new Map<string, string>();
  const host: Host = {
    async read(path) {
      const wanted = parts(path).join("/");
      const ending = [...files.keys()].filter((own) => `/${own}`.endsWith(`/${wanted}`));
      const [own = parts(path).at(-1) ?? ""] = ending.sort((a, b) => a.length - b.length);
      const bytes = files.get(own);
      // A bare name cannot stand for the files of two folders.
      if (!bytes || (claimed.get(own) ?? wanted) !== wanted) return null;
      claimed.set(own, wanted);
      return { name: path, text: decodeText(bytes, path) };
    },
    async find(pattern) {
      const [inFolder, bare] = [
        picomatch(`**/${parts(pattern).join("/")}`),
        picomatch(parts(pattern).at(-1) ?? ""),
      ];
      return [...files.keys()]
        .filter((own) => own !== name && (own.includes("/") ? inFolder : bare)(own))
        .sort();
    },
    render: interpretNunjucks,
    // Trying a schema compiles code, which a page may not. The server tries the checks when the suite is saved.
    verifiers: [],
  };
  return readPromptfoo(text, name, host).catch((error: unknown) => {
    if (error instanceof PromptfooError) return error;
    throw error;
  });
}
