import type { Ajv, ValidateFunction } from "ajv";
import Big from "big.js";

const step = "x-crosscheck-step";
const holdsData = new Set(["const", "enum", "default", "examples"]);
const holdsNames = new Set([
  "properties",
  "patternProperties",
  "$defs",
  "definitions",
  "dependentSchemas",
  "dependentRequired",
  "dependencies",
]);

/**
 * Compiles a schema that reports its work to `spend`. References can make Ajv visit a value exponentially
 * often, and its own `uniqueItems` compares every pair.
 */
export function compileMetered(ajv: Ajv, schema: object, spend: (steps: number) => void): ValidateFunction {
  // This also compiles the meta-schema, which is to run unmetered.
  if (!ajv.validateSchema(schema)) throw new Error(`schema is invalid: ${ajv.errorsText()}`);
  ajv.addKeyword({
    keyword: step,
    before: ajv.RULES.all.$dynamicRef ? "$dynamicRef" : "$ref",
    errors: false,
    validate: (_: unknown, value: unknown) => {
      spend(1 + (typeof value === "string" ? value.length >> 2 : Array.isArray(value) ? value.length : 0));
      return true;
    },
  });
  ajv.removeKeyword("uniqueItems").addKeyword({
    keyword: "uniqueItems",
    type: "array",
    errors: false,
    error: { message: "must NOT have duplicate items" },
    validate: (isAsked: boolean, items: unknown[]) => {
      if (!isAsked) return true;
      const written = items.map(canonical);
      spend(written.reduce((sum, { length }) => sum + length, 0) >> 2);
      return new Set(written).size === items.length;
    },
  });
  // In floating point, 19.99 is no multiple of 0.01.
  ajv.removeKeyword("multipleOf").addKeyword({
    keyword: "multipleOf",
    type: "number",
    errors: false,
    error: { message: ({ schema: unit }) => `must be a multiple of ${unit}` },
    validate: (unit: number, value: number) => Number.isFinite(value) && new Big(value).mod(unit).eq(0),
  });
  return ajv.compile(withSteps(schema) as object);
}

/** The schema with a step counted at each reference, and without its `x-` notes. `isNames`: its keys are names and not keywords. */
function withSteps(schema: unknown, isNames = false): unknown {
  if (typeof schema !== "object" || schema === null) return schema;
  if (Array.isArray(schema)) return schema.map((member) => withSteps(member));
  const entries = Object.entries(schema)
    .filter(([key]) => isNames || !key.startsWith("x-"))
    .map(([key, value]) =>
      !isNames && holdsData.has(key)
        ? [key, value]
        : [key, withSteps(value, !isNames && holdsNames.has(key))],
    );
  const refers = !isNames && ["$ref", "$dynamicRef", "$recursiveRef"].some((key) => key in schema);
  return Object.fromEntries(refers ? [...entries, [step, true]] : entries);
}

/** Equal values are written alike, whatever the order of their keys. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_, member: unknown) =>
    typeof member === "object" && member !== null && !Array.isArray(member)
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member,
  );
}
