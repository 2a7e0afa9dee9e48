import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { InputError } from "@crosscheck/core/input-error";
import { z } from "zod";

/** Four times the largest row that the limits on input allow. */
const longestLine = 256_000_000;

/** The lines of a gzipped stream. Only a line feed ends one, since JSON may hold the other line separators. */
export async function* backupLines(from: Readable): AsyncGenerator<string, void> {
  const text = pipeline(from, createGunzip(), () => {}).setEncoding("utf8");
  let open = "";
  try {
    for await (const chunk of text) {
      const [first = "", ...others] = (chunk as string).split("\n");
      open += first;
      if (open.length > longestLine) throw damaged("a line is too long");
      for (const part of others) {
        yield open;
        open = part;
      }
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code?.startsWith("Z_") ? damaged(message) : error;
  }
}

export function damaged(why: string): InputError {
  return new InputError(`The file is not a whole Crosscheck backup: ${why}. Nothing was restored.`);
}

/**
 * A backup is gzipped JSON Lines: the header, then for each table its heading and its rows, then the end.
 * A row is an array of its values in PostgreSQL's text form, which is exact, with null for NULL.
 */
export const backupVersion = 1;

export const headerSchema = z.object({
  format: z.literal("crosscheck-backup"),
  version: z.int(),
  createdAt: z.string(),
  /** Those that the database had run, which fix the shape of its tables. */
  migrations: z.array(z.string()),
});

export const markSchema = z.union([
  z.object({ table: z.string(), columns: z.array(z.string()) }),
  z.object({ end: z.object({ rows: z.int() }) }),
]);

export type Header = z.infer<typeof headerSchema>;

/** Rows by table. */
export type RowCounts = Record<string, number>;

/** Every value is written and read with these, whatever the server's own settings. */
export const textSettings =
  "SET LOCAL datestyle = 'ISO'; SET LOCAL timezone = 'UTC'; SET LOCAL bytea_output = 'hex'; SET LOCAL extra_float_digits = 1";
