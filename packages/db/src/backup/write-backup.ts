import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { InputError } from "@crosscheck/core/input-error";
import pg from "pg";
import { inTransaction } from "../in-transaction";
import { backupVersion, type Header, type RowCounts, textSettings } from "./backup-format";
import { appliedMigrations, listTables, type Table } from "./list-tables";

/** What is held in memory at once. A row that is larger is a page by itself. */
const page = { rows: 2000, bytes: 2_000_000 };

/** Which workers are alive is true only of the database that it is written in. */
const leftOut = new Set(["worker"]);

/** Writes one consistent view of the database, and ends the stream. */
export function writeBackup(pool: pg.Pool, to: Writable): Promise<RowCounts> {
  const work = async (client: pg.PoolClient): Promise<RowCounts> => {
    const migrations = await appliedMigrations(client);
    if (!migrations)
      throw new InputError("Crosscheck has never started on this database, so there is nothing to back up.");
    // The planner might otherwise read the whole table for each page.
    await client.query(`${textSettings}; SET LOCAL random_page_cost = 0`);
    const counts: RowCounts = {};
    const header: Header = {
      format: "crosscheck-backup",
      version: backupVersion,
      createdAt: new Date().toISOString(),
      migrations,
    };
    async function* lines(): AsyncGenerator<string> {
      yield line(header);
      for (const table of (await listTables(client)).filter(({ name }) => !leftOut.has(name))) {
        yield line({ table: table.name, columns: table.columns.map(({ name }) => name) });
        counts[table.name] = yield* rowsOf(client, table);
      }
      yield line({ end: { rows: Object.values(counts).reduce((sum, count) => sum + count, 0) } });
    }
    await pipeline(lines, createGzip({ level: 3 }), to);
    return counts;
  };
  return inTransaction(pool, work, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
}

async function* rowsOf(client: pg.PoolClient, table: Table): AsyncGenerator<string, number> {
  const values = table.columns.map((column) => `${pg.escapeIdentifier(column.name)}::text`);
  const text = `SELECT ${values.join(", ")} FROM ${pg.escapeIdentifier(table.name)} WHERE ctid = ANY($1::tid[])`;
  let count = 0;
  for await (const places of pagesOf(client, table)) {
    const { rows } = await client.query({ text, values: [places], rowMode: "array" });
    count += rows.length;
    yield rows.map(line).join("");
  }
  return count;
}

/** The places of each page's rows, which hold within the transaction. Sizing text and bytes does not read them. */
async function* pagesOf(client: pg.PoolClient, { name, columns }: Table): AsyncGenerator<string[]> {
  const sizes = columns.map(
    ({ name, type }) =>
      `coalesce(octet_length(${pg.escapeIdentifier(name)}${type === "bytea" ? "" : "::text"}), 0)`,
  );
  await client.query(
    `DECLARE backup NO SCROLL CURSOR FOR SELECT ctid, ${sizes.join(" + ")} AS size FROM ${pg.escapeIdentifier(name)}`,
  );
  for (;;) {
    const { rows } = await client.query<{ ctid: string; size: number }>(`FETCH ${page.rows} FROM backup`);
    if (rows.length === 0) break;
    let [places, bytes] = [[] as string[], 0];
    for (const { ctid, size } of rows) {
      if (places.length > 0 && bytes + size > page.bytes) {
        yield places;
        [places, bytes] = [[], 0];
      }
      places.push(ctid);
      bytes += size;
    }
    yield places;
  }
  await client.query("CLOSE backup");
}

function line(value: unknown): string {
  return `${JSON.stringify(value)}\n`;
}
