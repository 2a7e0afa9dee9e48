import { readdirSync, readFileSync } from "node:fs";
import { sep } from "node:path";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { builtInVerifiers } from "./built-in-verifiers";

describe.each(builtInVerifiers)("$id", ({ id, options }) => {
  const folder = new URL(`./${id}/`, import.meta.url);

  test("has a README.md that is headed by its id", () => {
    expect(readFileSync(new URL("README.md", folder), "utf8").split("\n", 1)).toEqual([`# ${id}`]);
  });

  test("has a test", () => {
    expect(readdirSync(folder).filter((name) => name.endsWith(".test.ts"))).not.toEqual([]);
  });

  test("has options that the plan editor can label", () => {
    const schema = z.toJSONSchema(options, { io: "input" });
    expect(schema).toMatchObject({ type: "object", additionalProperties: false });
    for (const field of Object.values(schema.properties ?? {})) expect(field).toHaveProperty("title");
  });
});

const root = new URL("../../../../", import.meta.url);

describe("the source", () => {
  const sources = ["packages/core", "packages/server", "packages/db", "apps/cli", "apps/web"].flatMap(
    (name) =>
      readdirSync(new URL(`${name}/src`, root), { recursive: true })
        .map((path) => `${name}/src/${String(path).replaceAll(sep, "/")}`)
        .filter(
          (path) => /\.tsx?$/.test(path) && !/\.test\.ts$|\/(?:testing|generated|compatibility)\//.test(path),
        )
        .map((path) => ({ path, text: readFileSync(new URL(path, root), "utf8") })),
  );

  test.each([...builtInVerifiers.map(({ id }) => id), "command"])(
    "compares with the id %s only in its folder",
    (id) => {
      const quoted = `["']${id}["']`;
      const comparison = new RegExp(
        [
          String.raw`\b(?:verifier|id|cause)"? (?:[!=]==?|=|<>) ${quoted}`,
          String.raw`${quoted} [!=]== [\w.?]*\b(?:verifier|id|cause)\b`,
          String.raw`\b(?:verifier|cause)"? (?:NOT )?IN \([^)]*${quoted}`,
          String.raw`${quoted}[^\]\n]*\]\)?\.(?:includes|has)\([\w.?]*\b(?:verifier|cause)\)`,
        ].join("|"),
      );
      const found = sources.filter(
        ({ path, text }) =>
          comparison.test(text) && !path.includes(`/verifiers/${id}/`) && !path.endsWith("/stored-traits.ts"),
      );
      expect(
        found.map(({ path }) => path),
        "Use a trait of verifiers/traits.ts",
      ).toEqual([]);
    },
  );

  test("takes the built-in list only where a program is put together", () => {
    const found = sources.filter(
      ({ path, text }) => text.includes('/built-in-verifiers"') && !path.startsWith("apps/cli/"),
    );
    expect(found.map(({ path }) => path)).toEqual([
      "packages/core/src/index.ts",
      "packages/server/src/platform/services.ts",
    ]);
  });
});
