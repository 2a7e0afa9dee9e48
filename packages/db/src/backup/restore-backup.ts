import type { Readable } from "node:stream";
import { InputError } from "@crosscheck/core/input-error";
import pg from "pg";
import type { z } from "zod";
import { inTransaction } from "../in-transaction";
import { applyMigrations, lockMigrations, type Migration, readMigrations } from "../migrate";
import {
  backupLines,
  backupVersion,
  damaged,
  headerSchema,
  markSchema,
  type RowCounts,
  textSettings,
} from "./backup-format";
import { appliedMigrations, listTables, type Table } from "./list-tables";

const insertCharacters = 2_000_000;

/** The setting that tells the next worker to queue the unfinished runs, since a backup holds no jobs. */
export const restoredSetting = "restored";

/**
 * Fills an empty database, all or nothing. The rows go into the schema that they were written from, and
 * the migrations made since then bring them up to date, as they would in place.
 */
export async function restoreBackup(
  pool: pg.Pool,
  from: Readable,
  migrationsDir: string,
): Promise<RowCounts> {
  const migrations = await readMigrations(migrationsDir);
  const lines = backupLines(from);
  const theirs = migrationsOf((await lines.next()).value ?? "", migrations);
  return inTransaction(pool, async (client) => {
    await lockMigrations(client);
    if (await appliedMigrations(client)) {
      throw new InputError(
        "This database is in use already, and a restore replaces nothing. Set CROSSCHECK_DATA_DIR to a new folder, or DATABASE_URL to an empty database.",
      );
    }
    const foreign = new Set((await listTables(client)).map(({ name }) => name));
    await applyMigrations(client, theirs);
    const tables = (await listTables(client)).filter(({ name }) => !foreign.has(name));
    // Migrations add rows of their own, such as the default project, which the backup has too.
    await client.query(
      `${textSettings}; TRUNCATE ${tables.map(({ name }) => pg.escapeIdentifier(name)).join(", ")}`,
    );
    const counts = await load(client, lines, tables);
    for (const table of tables) await moveSequences(client, table);
    await applyMigrations(client, migrations);
    await client.query("INSERT INTO setting (key, value) VALUES ($1, '') ON CONFLICT DO NOTHING", [
      restoredSetting,
    ]);
    await client.query("ANALYZE");
    return counts;
  });
}

function migrationsOf(line: string, known: Migration[]): Migration[] {
  const { version, migrations } = read(headerSchema, line, "it does not start as one");
  const theirs = known.filter(({ name }) => migrations.includes(name));
  if (version > backupVersion || theirs.length < migrations.length)
    throw new InputError(
      "The backup is from a newer Crosscheck than this one. Update Crosscheck. Nothing was restored.",
    );
  if (theirs.length === 0) throw damaged("it names no migration");
  return theirs;
}

async function load(
  client: pg.PoolClient,
  lines: AsyncIterable<string>,
  tables: Table[],
): Promise<RowCounts> {
  const counts: RowCounts = {};
  let target: { name: string; insert: string } | null = null;
  let [rows, characters, total, ended] = [[] as string[], 0, 0, false];
  const flush = async (): Promise<void> => {
    if (rows.length === 0) return;
    if (!target) throw damaged("it has rows of no table");
    await client.query(target.insert, [`[${rows.join(",")}]`]).catch((error: pg.DatabaseError) => {
      // The classes of bad values and of broken constraints. Anything else is the database's trouble.
      throw /^2[23]/.test(error.code ?? "")
        ? damaged(`a row of ${target?.name} was refused (${error.message})`)
        : error;
    });
    counts[target.name] = (counts[target.name] ?? 0) + rows.length;
    [total, rows, characters] = [total + rows.length, [], 0];
  };
  // Read to the very end, where gzip keeps its checksum.
  for await (const line of lines) {
    if (ended) throw damaged("it goes on after its end");
    if (line.startsWith("[")) {
      rows.push(line);
      characters += line.length;
      if (characters > insertCharacters) await flush();
      continue;
    }
    await flush();
    const mark = read(markSchema, line, "a line cannot be read");
    if ("table" in mark) target = { name: mark.table, insert: insertion(tables, mark) };
    else ended = mark.end.rows === total;
  }
  if (!ended) throw damaged("rows are missing");
  return counts;
}

/** Names and types come from the database's own catalogue, never from the file. */
function insertion(tables: Table[], { table, columns }: { table: string; columns: string[] }): string {
  const own = tables.find(({ name }) => name === table)?.columns ?? [];
  if (own.length === 0 || own.length !== columns.length || own.some(({ name }) => !columns.includes(name)))
    throw damaged(`its table "${table}" is not one that Crosscheck makes`);
  const names = own.map(({ name }) => pg.escapeIdentifier(name));
  const values = own.map(({ name, type }) => `(r ->> ${columns.indexOf(name)})::${type}`);
  return `INSERT INTO ${pg.escapeIdentifier(table)} (${names.join(", ")}) SELECT ${values.join(", ")} FROM jsonb_array_elements($1::jsonb) r`;
}

async function moveSequences(client: pg.PoolClient, { name: table, columns }: Table): Promise<void> {
  for (const { name, sequence } of columns.filter((column) => column.sequence)) {
    const highest = `SELECT max(${pg.escapeIdentifier(name)}) FROM ${pg.escapeIdentifier(table)}`;
    await client.query(`SELECT setval($1, coalesce((${highest}), 0) + 1, false)`, [sequence]);
  }
}

function read<T>(schema: z.ZodType<T>, line: string, otherwise: string): T {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    throw damaged(otherwise);
  }
}
