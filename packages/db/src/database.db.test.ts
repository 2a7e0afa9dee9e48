import { appendFile, cp, mkdir, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { openDatabase } from "./database";
import { keepUp } from "./embedded/upkeep";
import { migrate } from "./migrate";
import { outlastOutages } from "./outlast-outages";
import { inPreparedTransaction, together } from "./statements";
import { migrationsDir, testDatabase } from "./testing/test-database";

const embedded = !process.env.TEST_DATABASE_URL;

let database: Awaited<ReturnType<typeof testDatabase>>;
beforeAll(async () => {
  database = await testDatabase();
});
afterAll(() => database.close());

async function copyOfMigrations() {
  const folder = await mkdtemp(join(tmpdir(), "migrations-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await cp(migrationsDir, folder, { recursive: true });
  const add = async (name, sql) => {
    await mkdir(join(folder, name));
    await writeFile(join(folder, name, "migration.sql"), sql);
  };
  return { folder, add, first: join(folder, (await readdir(folder)).sort()[0]) };
}

it("keeps concurrent transactions apart", async () => {
  const keys = Array.from({ length: 20 }, (_, index) => `key ${index}`);
  await Promise.allSettled(
    keys.map((key, index) =>
      database.prisma.$transaction(async (tx) => {
        await tx.setting.create({ data: { key, value: "x".repeat(100_000) } });
        if (index % 2) throw new Error("undone");
      }),
    ),
  );
  const stored = await database.prisma.setting.findMany({ select: { key: true } });
  expect(stored.map(({ key }) => key).sort()).toEqual(keys.filter((_, index) => index % 2 === 0).sort());
});

it("undoes the transaction of a client that vanishes", async () => {
  const client = database.client();
  await client.connect();
  await client.query("BEGIN; INSERT INTO setting VALUES ('abandoned', '')");
  await client.end();
  expect(await database.prisma.setting.count({ where: { key: "abandoned" } })).toBe(0);
});

it("keeps prepared statements apart from a failure, and undoes all that was sent with it", async () => {
  const store = (...keys) =>
    inPreparedTransaction(database, (tx) =>
      together(
        tx,
        keys.map((key) => () => tx.$queryRaw`INSERT INTO setting VALUES (${key}, '') RETURNING key`),
      ),
    );
  await expect(store("one", "one", "two")).rejects.toThrow(/duplicate key/);
  expect(await store("one", "two")).toEqual([[{ key: "one" }], [{ key: "two" }]]);
});

it("tries again through an outage, and not after a faulty statement", async () => {
  const heard = [];
  const patience = { givesUp: () => false, onOutage: (error) => heard.push(error.code) };
  const failing =
    (...states) =>
    () =>
      database.pool.query(
        states.length > 0 ? `DO $$ BEGIN RAISE SQLSTATE '${states.shift()}'; END $$` : "SELECT",
      );
  expect((await outlastOutages(failing("53100", "57P03"), patience)).rowCount).toBe(1);
  await expect(outlastOutages(failing("23505"), patience)).rejects.toMatchObject({ code: "23505" });
  expect(heard).toEqual(["53100"]);
});

it.runIf(embedded)("starts the embedded database with syncing on", async () => {
  const { rows } = await database.pool.query(
    "SELECT setting FROM pg_settings WHERE name IN ('fsync', 'synchronous_commit', 'wal_sync_method') ORDER BY name",
  );
  expect(rows.map(({ setting }) => setting)).toEqual(["on", "on", "fsync"]);
});

it.runIf(embedded)("vacuums the embedded tables that have changed much, once", async () => {
  await database.pool.query("INSERT INTO setting SELECT 'many ' || n, '' FROM generate_series(1, 2000) n");
  expect(await keepUp(database.pool)).toContain("setting");
  expect(await keepUp(database.pool)).toEqual([]);
});

it.skipIf(embedded)("stores and reads true times, whatever zone the URL's options set", async () => {
  const url = new URL(database.pool.options.connectionString);
  url.searchParams.set("options", "-c timezone=Asia/Tokyo -c lock_timeout=7s");
  const { prisma, close } = await openDatabase({ url: url.href, dataDir: "", migrationsDir, onError() {} });
  onTestFinished(close);
  const time = new Date(86_400_000);
  expect(
    await prisma.$queryRaw`SELECT extract(epoch FROM ${time}::timestamptz)::int AS written,
      to_timestamp(86400) AS read, current_setting('lock_timeout') AS kept`,
  ).toEqual([{ written: 86_400, read: time, kept: "7s" }]);
});

it("refuses an edited migration, and a database newer than the program", async () => {
  const { folder, first } = await copyOfMigrations();
  await appendFile(join(first, "migration.sql"), "-- edited");
  await expect(migrate(database.pool, folder)).rejects.toThrow(/differs from the one that this database ran/);
  await rm(first, { recursive: true });
  await expect(migrate(database.pool, folder)).rejects.toThrow(/this version of Crosscheck does not know/);
});

it("applies pending migrations all or none, and once when processes start together", async () => {
  const { folder, add } = await copyOfMigrations();
  await add("9998_good", "CREATE TABLE extra (id int)");
  await add("9999_bad", "SELECT * FROM nowhere");
  await expect(migrate(database.pool, folder)).rejects.toThrow(/nowhere/);
  await rm(join(folder, "9999_bad"), { recursive: true });
  const applied = await Promise.all([1, 2, 3].map(() => migrate(database.pool, folder)));
  expect(applied.flat()).toEqual(["9998_good"]);
});

it("says what to do when PostgreSQL cannot be reached, without the password", async () => {
  const opening = openDatabase({
    url: `postgresql://me:hush@localhost/db?host=${tmpdir()}/none`,
    dataDir: "",
    migrationsDir,
    onError() {},
  });
  await expect(opening).rejects.toThrow(
    /^Cannot connect to the PostgreSQL in DATABASE_URL (?!.*hush).*unset DATABASE_URL/,
  );
});

// On a real PostgreSQL each connection has a backend of its own. The fault tests restart that server.
it.runIf(embedded)(
  "answers again after the embedded backend has died, whose prepared statements went with it",
  async () => {
    const ask = () => inPreparedTransaction(database, (tx) => tx.$queryRaw`SELECT 1 AS one`);
    await ask();
    const client = database.client().on("error", () => {});
    await client.connect();
    // PostgreSQL ends at a message of a type that it does not know.
    client.connection.stream.write(Buffer.from("!\0\0\0\x04"));
    await expect(client.query("SELECT")).rejects.toThrow(/invalid frontend message/);
    expect(await outlastOutages(ask, { givesUp: () => false })).toEqual([{ one: 1 }]);
  },
);
