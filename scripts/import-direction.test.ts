import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { root } from "./lib/run.mjs";

const forbidden = [
  ["packages/core", "@crosscheck/providers/providers"],
  ["packages/core", "node:fs"],
  ["packages/core", "../../db/src/database"],
  ["packages/providers", "@crosscheck/db/database"],
  ["packages/db", "@crosscheck/server/services"],
  ["packages/server", "../../../apps/cli/src/program"],
  ["apps/web", "@crosscheck/db/database"],
];
const allowed = [
  ["packages/providers", "@crosscheck/core/models/model"],
  ["packages/server", "@crosscheck/db/database"],
  ["apps/cli", "@crosscheck/server/services"],
];

it("has a lint rule that refuses an import against the direction, and no other", () => {
  const folder = mkdtempSync(join(tmpdir(), "imports-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { overrides } = JSON.parse(readFileSync(join(root, "biome.json"), "utf8"));
  writeFileSync(
    join(folder, "biome.json"),
    JSON.stringify({ overrides: overrides.filter(({ plugins }) => !plugins) }),
  );
  const files = [...forbidden, ...allowed].map(([place, imported], index) => {
    const file = `${place}/src/sample-${index}.ts`;
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), `export { thing } from "${imported}";\n`);
    return file;
  });
  const biome = join(root, "node_modules/@biomejs/biome/bin/biome");
  const { stdout } = spawnSync(process.execPath, [biome, "lint", "--reporter=github"], {
    cwd: folder,
    encoding: "utf8",
  });
  expect(files.filter((file) => stdout.includes(file))).toEqual(files.slice(0, forbidden.length));
});
