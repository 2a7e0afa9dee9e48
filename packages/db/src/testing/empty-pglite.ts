import { existsSync } from "node:fs";
import { cp, mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import { type PgliteSource, startPglite } from "../embedded/start-pglite";

const version = manifest.dependencies["@electric-sql/pglite"];
const folder = fileURLToPath(new URL(`../../../../node_modules/.cache/pglite-${version}`, import.meta.url));
const template = `${folder}.tar`;

/** An empty database in memory. Loading a copy of the first takes less than half as long as making another. */
export async function emptyPglite(): Promise<PgliteSource> {
  if (!existsSync(template)) {
    const pglite = await (await import("@electric-sql/pglite")).PGlite.create();
    const unfinished = `${template}.${process.pid}`;
    await mkdir(dirname(template), { recursive: true });
    await writeFile(unfinished, Buffer.from(await (await pglite.dumpDataDir("none")).arrayBuffer()));
    await rename(unfinished, template);
    await pglite.close();
  }
  return { loadDataDir: new Blob([await readFile(template)]) };
}

/** Puts an empty embedded database into a data directory, which spares a test the longest part of a first start. */
export async function withEmptyPglite(dataDir: string): Promise<string> {
  if (!existsSync(folder)) {
    const unfinished = `${folder}.${process.pid}`;
    await (await startPglite({ ...(await emptyPglite()), dataDir: unfinished })).close();
    // Another process may have been quicker.
    await rename(unfinished, folder).catch(() => rm(unfinished, { recursive: true }));
  }
  await cp(folder, join(dataDir, "postgres"), { recursive: true });
  return dataDir;
}
