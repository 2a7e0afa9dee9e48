import { open, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { WorkspaceFile } from "@crosscheck/core/case/workspace";
import { InputError } from "@crosscheck/core/input-error";
import { limits } from "@crosscheck/core/limits";
import { decodeText } from "@crosscheck/core/parse/decode-text";
import { encodingOf } from "../input/read-text";

const headBytes = 512;
const mostListed = 2000;

/** Null for what a missing path throws. Other failures, such as a denied read, say nothing of the work. */
export function nullIfAbsent(error: NodeJS.ErrnoException): null {
  if (["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"].includes(error.code ?? ""))
    return null;
  throw error;
}

/** Reads a regular file. One last changed before `since` is marked as earlier than the work. */
export async function readDiskFile(
  realPath: string,
  shownPath: string,
  since: number | null,
  encoding?: string,
): Promise<WorkspaceFile | null> {
  const stats = await stat(realPath).catch(nullIfAbsent);
  if (!stats?.isFile()) return null;
  const isOld = since !== null && stats.mtimeMs < since;
  const file: Omit<WorkspaceFile, "text"> = {
    path: shownPath,
    size: stats.size,
    origin: isOld ? "earlier" : "outside",
    ...(isOld && { ageMs: Date.now() - stats.mtimeMs }),
  };
  const readable = stats.size <= limits.file * 4;
  const handle = await open(realPath);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(readable ? stats.size : headBytes));
    const bytes = buffer.subarray(0, bytesRead);
    const unread = { ...file, text: null, head: bytes.subarray(0, headBytes) };
    try {
      const text = readable ? decodeText(bytes, shownPath, { encoding: encodingOf(bytes, encoding) }) : null;
      return text !== null && text.length <= limits.file ? { ...file, text } : unread;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { ...unread, undecoded: true };
    }
  } finally {
    await handle.close();
  }
}

/** Files changed since `since`, nearest first, as paths relative to `root`. Links are not followed. */
export async function listDiskFiles(root: string, since: number | null, depth: number): Promise<string[]> {
  const found: string[] = [];
  const folders = [{ path: "", level: 1 }];
  let seen = 0;
  for (const { path: folder, level } of folders) {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(() => [])) {
      if (++seen > mostListed) return found;
      const path = folder + entry.name;
      if (entry.isDirectory() && level < depth && !/^(?:\.|node_modules$)/.test(entry.name))
        folders.push({ path: `${path}/`, level: level + 1 });
      if (!entry.isFile()) continue;
      const changed = since === null ? null : await stat(join(root, path)).catch(() => null);
      if (since === null || (changed && changed.mtimeMs >= since)) found.push(path);
    }
  }
  return found;
}
