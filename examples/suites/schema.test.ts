import { readFileSync } from "node:fs";
import { suiteJsonSchema } from "@crosscheck/core/suites/suite-json-schema";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { Ajv } from "ajv";
import { expect, it } from "vitest";
import { parse } from "yaml";

it("publishes the current schema. To write it again: npm run generate:reference", async () => {
  await expect(`${JSON.stringify(suiteJsonSchema(builtInVerifiers), null, 2)}\n`).toMatchFileSnapshot(
    "../../schemas/suite.schema.json",
  );
});

it("accepts the starter suite and refuses slips", () => {
  const isValid = new Ajv({ allowUnionTypes: true }).compile(suiteJsonSchema(builtInVerifiers));
  const starter = parse(readFileSync(new URL("starter.yaml", import.meta.url), "utf8"));
  expect(isValid(starter)).toBe(true);
  expect(isValid({ ...starter, sytem: "Be brief." })).toBe(false);
  expect(isValid({ ...starter, checks: [{ verifier: "lenght" }] })).toBe(false);
  expect(isValid({ ...starter, cases: [{ task: 5 }] })).toBe(false);
});
