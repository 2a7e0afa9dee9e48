import { mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { createVault } from "./vault";

async function folder() {
  const path = await mkdtemp(join(tmpdir(), "crosscheck-vault-"));
  onTestFinished(() => rm(path, { recursive: true }));
  return path;
}

it("opens only with its secret, for its purpose, and unaltered", async () => {
  const dataDir = await folder();
  const vault = createVault({ secret: "a".repeat(32), dataDir });
  const sealed = await vault.seal("hush 🙂", "one");
  expect(await vault.open(sealed, "one")).toBe("hush 🙂");
  expect(await vault.seal("hush 🙂", "one")).not.toBe(sealed);
  expect(await vault.open(sealed, "two")).toBeNull();
  for (const damaged of ["", sealed.slice(0, -4), `${sealed.slice(0, 20)}AAAA${sealed.slice(24)}`])
    expect(await vault.open(damaged, "one")).toBeNull();
  expect(await createVault({ secret: "b".repeat(32), dataDir }).open(sealed, "one")).toBeNull();
  expect(await readdir(dataDir)).toEqual([]);
});

it("makes one private file for all who need a secret at once, which can later move to the variable", async () => {
  const dataDir = join(await folder(), "new");
  const sealed = await Promise.all([1, 2, 3].map(() => createVault({ dataDir }).seal("hush", "one")));
  const path = join(dataDir, "secret.key");
  expect(await readdir(dataDir)).toEqual(["secret.key"]);
  expect((await stat(path)).mode & 0o777).toBe(0o600);

  const moved = createVault({ secret: (await readFile(path, "utf8")).trim(), dataDir: await folder() });
  const beside = createVault({ secret: "a".repeat(32), dataDir });
  for (const text of sealed)
    expect([await moved.open(text, "one"), await beside.open(text, "one")]).toEqual(["hush", "hush"]);
});

it("reads a file that an editor saved, and never replaces a damaged one", async () => {
  const dataDir = await folder();
  const path = join(dataDir, "secret.key");
  const sealed = await createVault({ secret: "a".repeat(32), dataDir }).seal("hush", "one");
  await writeFile(path, `\uFEFF${"a".repeat(32)}\r\n`);
  expect(await createVault({ dataDir }).open(sealed, "one")).toBe("hush");
  await writeFile(path, "");
  await expect(createVault({ dataDir }).seal("hush", "one")).rejects.toThrow(/too short.*CROSSCHECK_SECRET/);
  expect(await readFile(path, "utf8")).toBe("");
});
