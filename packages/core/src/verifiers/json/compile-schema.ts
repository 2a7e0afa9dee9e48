import { Ajv, type ErrorObject, type Options } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import { wordSet } from "../../text/word-list";
import { compileMetered } from "./compile-metered";
import { formats } from "./formats";
import { schemaPattern } from "./schema-pattern";

type Schema = Record<string, unknown>;

/** Where OpenAI, Anthropic, Gemini, Ollama and MCP keep the schema of a response format or a tool. */
const envelopes = [
  ...["response_format", "text", "format", "json_schema", "schema", "function", "parameters"],
  ...["input_schema", "outputSchema", "inputSchema", "responseSchema", "responseJsonSchema"],
];
const ownKeywords = ["properties", "items", "required", "$ref", "anyOf", "oneOf", "allOf", "enum"];

/** The schema itself, where it was given inside a provider's request. */
function unwrapSchema(given: Schema): Schema {
  if (ownKeywords.some((keyword) => keyword in given)) return given;
  const inner = envelopes.map((name) => given[name]).find(isSchema);
  return inner ? unwrapSchema(inner) : given;
}

function isSchema(value: unknown): value is Schema {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const largestSchema = 100_000;
const keptSchemas = 50;
/** Ordinary schemas take less than one step for each character. */
const steps = { base: 100_000, perCharacter: 10 };

/** Gives the fault in a valid JSON text, or null. Throws when it would take more than linear time to tell. */
type Validate = (source: string) => ErrorObject | null;

const compiled = new Map<string, Validate>();

/** Keywords of OpenAPI, providers and editors that ask nothing of the JSON. Any other unknown one is refused. */
const notes =
  wordSet(`$anchor name strict version example discriminator externalDocs xml components propertyOrdering
  markdownDescription enumNames enumDescriptions errorMessage`);
const describesOnly = new Set([
  ...notes,
  "$schema",
  "$id",
  "$comment",
  "$defs",
  "definitions",
  "title",
  "description",
  "default",
  "examples",
]);

function settings(spend: (steps: number) => void): Options {
  const regExp = (pattern: string): { test(text: string): boolean; toString(): string } => ({
    test: schemaPattern(pattern, spend),
    // Ajv tells patterns apart by their string form.
    toString: () => pattern,
  });
  return {
    strict: false,
    strictSchema: "log",
    logger: { log: () => {}, warn: refuseUnknown, error: () => {} },
    keywords: [...notes],
    allowMatchingProperties: true,
    ownProperties: true,
    inlineRefs: false,
    code: { regExp: Object.assign(regExp, { code: "schemaPattern" }) },
    formats,
  };
}

/** Ajv would go on without what it does not know, and the schema would then be checked in part. */
function refuseUnknown(warning: unknown): void {
  const unknown = /unknown (keyword|format):? (".*?")/.exec(String(warning));
  if (unknown) throw new Error(`the ${unknown[1]} ${unknown[2]} cannot be checked`);
}

/** Throws when the schema is invalid, cannot be checked whole, or refers to one that it does not hold. Nothing is fetched. */
export function compileSchema(schema: Record<string, unknown>): Validate {
  const key = JSON.stringify(schema);
  const known = compiled.get(key);
  if (known) return known;
  if (key.length > largestSchema) throw new Error("it is longer than 100,000 characters");
  // An asynchronous validator returns a promise, which would pass everything.
  const { $schema, $async: _, ...rest } = unwrapSchema(schema);
  const names = Object.keys(rest);
  if (names.length > 0 && names.every((name) => describesOnly.has(name)))
    throw new Error('it would accept any JSON. Give it a "type" and "properties"');
  const isOld = /draft-0[67]/.test(String($schema)) || ($schema === undefined && key.includes('"items":['));
  let left = Number.POSITIVE_INFINITY;
  const spend = (spent: number): void => {
    left -= spent;
    if (left < 0) throw new Error("the schema takes too many steps on this JSON");
  };
  // A validator of its own for each schema, so that their `$id`s never meet.
  const check = compileMetered(new (isOld ? Ajv : Ajv2020)(settings(spend)), rest, spend);
  const validate: Validate = (source) => {
    left = steps.base + steps.perCharacter * source.length;
    return check(JSON.parse(source)) ? null : (check.errors?.at(-1) ?? null);
  };
  if (compiled.size >= keptSchemas) compiled.clear();
  compiled.set(key, validate);
  return validate;
}
