import { open, readdir } from "node:fs/promises";
import { join } from "node:path";

/** Enough at once for the file system to sync them together, and few enough for any limit on open files. */
const filesAtOnce = 64;

async function sync(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

/** Makes the names in a folder outlast a power cut. */
export async function syncFolder(folder: string): Promise<void> {
  // Windows cannot sync a folder, and some file systems answer that they cannot.
  if (process.platform === "win32") return;
  await sync(folder, "r").catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EINVAL") throw error;
  });
}

export async function syncTree(folder: string): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map(({ name }) => join(folder, name));
  while (files.length > 0) await Promise.all(files.splice(0, filesAtOnce).map((file) => sync(file, "r+")));
  for (const entry of entries) if (entry.isDirectory()) await syncTree(join(folder, entry.name));
  await syncFolder(folder);
}
