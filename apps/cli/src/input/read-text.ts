import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import type { ContextDocument } from "@crosscheck/core/case/case";
import type { ReadOptions } from "@crosscheck/core/input/source";
import { InputError } from "@crosscheck/core/input-error";
import { decodeText } from "@crosscheck/core/parse/decode-text";

const maxMegabytes = 256;
const maxBytes = maxMegabytes * 1024 * 1024;

const causes: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

export function inputName(file: string): string {
  return file === "-" ? "Standard input" : file;
}

/** How the files that `--encoding` applies to are read. */
export function readOptions(bytes: Uint8Array, encoding: string | undefined): ReadOptions {
  return {
    encoding: encodingOf(bytes, encoding),
    advice: "Save it as plain text in UTF-8, or name its encoding, as in --encoding windows-1252.",
    warn: (message) => console.error(`warning: ${message}`),
  };
}

/**
 * One `--encoding` serves all the files of a command, which seldom share it, so it is for those that are not UTF-8.
 * UTF-16, which shows by its NULs, and ISO-2022-JP can pass for UTF-8.
 */
export function encodingOf(bytes: Uint8Array, encoding: string | undefined): string | undefined {
  return isUtf8(bytes) && !bytes.includes(0) && encoding !== "iso-2022-jp" ? undefined : encoding;
}

/** A file's text, or standard input's for `-`. */
export async function readText(file: string, encoding?: string): Promise<string> {
  const bytes = await readBytes(file);
  return decodeText(bytes, inputName(file), readOptions(bytes, encoding));
}

export async function readBytes(file: string): Promise<Uint8Array> {
  const tooLarge = (): InputError =>
    new InputError(`${inputName(file)} is larger than the limit of ${maxMegabytes} MB. Split it.`);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    if (file !== "-" && (await stat(file)).size > maxBytes) throw tooLarge();
    for await (const chunk of file === "-"
      ? process.stdin
      : createReadStream(file, { highWaterMark: 1 << 22 })) {
      size += chunk.length;
      if (size > maxBytes) throw tooLarge();
      chunks.push(chunk);
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new InputError(`Cannot read ${file}: ${causes[code] ?? message}.`);
  }
  return Buffer.concat(chunks);
}

export async function readContext(files: string[] = [], encoding?: string): Promise<ContextDocument[]> {
  return Promise.all(
    files.map(async (file) => ({
      name: basename(file),
      content: await readText(file, encoding),
    })),
  );
}

/** Standard input, less the line end that `echo` adds. */
export async function readPassword(): Promise<string> {
  return decodeText(await readBytes("-"), inputName("-")).replace(/\r?\n$/, "");
}
