import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { migrationsDir, releasedFormats } from "./released-formats";

it.each(releasedFormats)("keeps the migrations of format $version unchanged, and first", ({ migrations }) => {
  const released = Object.entries(migrations);
  const first = readdirSync(migrationsDir, { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? entry.name : []))
    .sort()
    .slice(0, released.length);
  const checksumOf = (name) =>
    createHash("sha256")
      .update(readFileSync(join(migrationsDir, name, "migration.sql")))
      .digest("hex");
  expect(first.map((name) => [name, checksumOf(name)])).toEqual(released);
});
