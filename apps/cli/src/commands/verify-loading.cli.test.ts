import { spawnSync } from "node:child_process";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeWorkbook } from "@crosscheck/core/testing/make-workbook";
import { expect, it } from "vitest";
import { launch } from "../testing/crosscheck";
import { scratchFolder } from "../testing/scratch-folder";

const dist = fileURLToPath(new URL("../../dist/", import.meta.url));

/** Words that survive bundling. */
const heavyCode = {
  "the web app": /(?:import\(|from ?)["']next["']/,
  Prisma: /PrismaClient/,
  PGlite: /@electric-sql\/pglite/,
  "the queue": /pgboss/,
  "the CSV reader": /UndetectableDelimiter/,
  "the XLSX reader": /xl\/sharedStrings\.xml/,
  "the YAML reader": /BLOCK_AS_IMPLICIT_KEY/,
};

async function heavyCodeIn(files: string[]): Promise<string[]> {
  const sources = await Promise.all(files.map((file) => readFile(file, "utf8")));
  return Object.entries(heavyCode).flatMap(([name, words]) =>
    sources.some((source) => words.test(source)) ? name : [],
  );
}

/** V8's coverage report names every script that was loaded, by whatever means. */
async function verifyWatched(input: object | string): Promise<{ code: number | null; loaded: string[] }> {
  const folder = await scratchFolder();
  const { status: code } = spawnSync(process.execPath, [join(dist, "crosscheck.mjs"), "verify", "-"], {
    input: typeof input === "string" ? input : JSON.stringify(input),
    env: { NODE_V8_COVERAGE: folder },
  });
  const [report = ""] = await readdir(folder);
  const { result } = JSON.parse(await readFile(join(folder, report), "utf8")) as {
    result: { url: string }[];
  };
  return { code, loaded: result.flatMap(({ url }) => (url.startsWith("file:") ? fileURLToPath(url) : [])) };
}

it("loads neither the web app, the database nor another format's reader to verify JSON", async () => {
  const built = (await readdir(dist)).map((name) => join(dist, name));
  expect(await heavyCodeIn(built)).toEqual(Object.keys(heavyCode));

  const { code, loaded } = await verifyWatched({ task: "List 2 fruits.", output: "- Fig\n- Plum" });
  expect(code).toBe(0);
  expect(loaded.filter((file) => !built.includes(file))).toEqual([]);
  expect(await heavyCodeIn(loaded)).toEqual([]);
});

it("has the schema validator and the pattern engine in its bundle", async () => {
  const checks = [
    { verifier: "json", options: { schema: { items: { pattern: "^F" } } } },
    { verifier: "regex", options: { pattern: "Fig" } },
  ];
  const { code, loaded } = await verifyWatched({ task: "Name fruit.", output: '["Fig"]', checks });
  expect(code).toBe(0);
  expect(await heavyCodeIn(loaded)).toEqual([]);
});

it.each([
  ["the CSV reader", 'Prompt;Answer\r\nList 2 fruits.;"- Fig\r\n- Plum"\r\n'],
  [
    "the YAML reader",
    "template: List {{n}} fruits.\ncases:\n  - variables: {n: 2}\n    output: |\n      - Fig\n      - Plum",
  ],
])("loads %s alone for its format", async (reader, text) => {
  const { code, loaded } = await verifyWatched(text);
  expect([code, await heavyCodeIn(loaded)]).toEqual([0, [reader]]);
});

it("verifies the rows of a workbook, whatever the file is called", async () => {
  const file = join(await scratchFolder(), "cases.txt");
  await writeFile(
    file,
    makeWorkbook({
      Cases: [
        ["ID", "Question", "Response"],
        [7, "List 2 fruits.", "- Fig"],
      ],
    }),
  );
  const { code, stdout } = await launch(["verify", file, "--json"]).ended;
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { id: "7", reason: "Asked for 2 items, gave 1" }]);
});

it("reads a piped answer without its colour codes", async () => {
  const input = "- Fig\n\u001B[1;32m- Plum\u001B[0m";
  const { stdout } = await launch(["verify", "-", "--json", "--task", "List 2 fruits."], { input }).ended;
  expect(JSON.parse(stdout)).toMatchObject({ verdict: "passed", output: "- Fig\n- Plum" });
});
