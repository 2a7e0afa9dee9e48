import { randomUUID } from "node:crypto";
import { mkdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Workspace } from "@crosscheck/core/case/workspace";
import { workspacePath } from "@crosscheck/core/case/workspace-path";
import { listDiskFiles, nullIfAbsent, readDiskFile } from "./disk-file";

function within(root: string, path: string): boolean {
  const route = relative(root, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** A folder as a workspace. It is made on the first write. No path, and no link, leads out of it. */
export function diskWorkspace(directory: string, since: number | null = null, encoding?: string): Workspace {
  const root = resolve(directory);
  // An agent that worked in this folder names its files by their real paths.
  const locate = (path: string): string =>
    workspacePath(isAbsolute(path) && within(root, path) ? relative(root, path) : path);
  return {
    locate,
    list: () => listDiskFiles(root, since, 8),
    async read(path) {
      const place = locate(path);
      const real = await realpath(join(root, place)).catch(nullIfAbsent);
      return real !== null && within(await realpath(root), real)
        ? readDiskFile(real, place, since, encoding)
        : null;
    },
    async write(path, content) {
      try {
        await writeInside(root, locate(path).split("/"), content);
      } catch (error) {
        // The system's own message would tell the model where the workspace is.
        const { code, message } = error as NodeJS.ErrnoException;
        throw new Error(code ? `the system refused to write there (${code})` : message);
      }
    },
  };
}

async function writeInside(root: string, parts: string[], content: string): Promise<void> {
  await mkdir(root, { recursive: true });
  const top = await realpath(root);
  let folder = top;
  for (const name of parts.slice(0, -1)) {
    await mkdir(join(folder, name)).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "EEXIST") throw error;
    });
    folder = await realpath(join(folder, name));
    if (!within(top, folder)) throw new Error(`${name} is a link that leads out of the workspace`);
  }
  // Renaming replaces a link, hard or symbolic, where writing would go through it.
  const target = join(folder, parts.at(-1) ?? "");
  const temporary = join(folder, `.crosscheck-${randomUUID()}`);
  const replaced = await stat(target).catch(() => null);
  try {
    await writeFile(temporary, content, {
      flag: "wx",
      mode: replaced?.isFile() ? replaced.mode & 0o777 : 0o666,
    });
    await rename(temporary, target);
  } finally {
    await rm(temporary, { force: true });
  }
}
