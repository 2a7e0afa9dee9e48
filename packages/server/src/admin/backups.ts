import { once } from "node:events";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { rename, rm, stat } from "node:fs/promises";
import { InputError } from "@crosscheck/core/input-error";
import type { RowCounts } from "@crosscheck/db/backup/backup-format";
import { restoreBackup } from "@crosscheck/db/backup/restore-backup";
import { writeBackup } from "@crosscheck/db/backup/write-backup";
import { withRawDatabase } from "@crosscheck/db/database";
import { isOutage } from "@crosscheck/db/outlast-outages";
import { requireDatabase } from "../platform/has-database";
import { databaseOptions, type ServiceOptions } from "../platform/services";

function requireFree(file: string): void {
  if (existsSync(file))
    throw new InputError(`${file} exists already, and a backup replaces nothing. Choose another name.`);
}

/** A stream that fails to open before it is piped would give another error than the cause, or crash the process. */
async function opened<Stream extends NodeJS.EventEmitter>(stream: Stream, failure: string): Promise<Stream> {
  await once(stream, "open").catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(`${failure} (${code}).`);
  });
  return stream;
}

/** The file appears only once it is whole, and only its owner can read it. The database is not migrated first. */
export async function backUp(options: ServiceOptions, file: string): Promise<RowCounts> {
  requireDatabase(options.environment);
  requireFree(file);
  const unfinished = `${file}.${process.pid}.partial`;
  try {
    const to = await opened(
      createWriteStream(unfinished, { mode: 0o600, flush: true }),
      `Cannot write ${file}`,
    );
    const counts = await withRawDatabase(databaseOptions(options, true), (pool) => writeBackup(pool, to))
      .catch((error: Error) => {
        if (!isOutage(error)) throw error;
        throw new InputError(
          `The database went away during the backup (${error.message}), so ${file} was not written: run the backup again.`,
        );
      })
      .finally(() => to.destroy());
    // Again, since writing takes long enough for another backup to have taken the name.
    requireFree(file);
    await rename(unfinished, file);
    return counts;
  } catch (error) {
    await rm(unfinished, { force: true }).catch(() => {});
    const { code } = error as NodeJS.ErrnoException;
    throw code === "ENOSPC" ? new InputError(`Cannot write ${file} (${code}).`) : error;
  }
}

export async function restore(options: ServiceOptions, file: string): Promise<RowCounts> {
  if (!(await stat(file).catch(() => null))?.isFile())
    throw new InputError(`Cannot read ${file}: there is no such file.`);
  const from = await opened(createReadStream(file), `Cannot read ${file}`);
  return withRawDatabase(databaseOptions(options, false), (pool) =>
    restoreBackup(pool, from, options.migrationsDir),
  ).finally(() => from.destroy());
}
