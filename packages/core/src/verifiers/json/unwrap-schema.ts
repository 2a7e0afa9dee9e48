type Schema = Record<string, unknown>;

/** Where OpenAI, Anthropic, Gemini, Ollama and MCP keep the schema of a response format or a tool. */
const envelopes = [
  ...["response_format", "text", "format", "json_schema", "schema", "function", "parameters"],
  ...["input_schema", "outputSchema", "inputSchema", "responseSchema", "responseJsonSchema"],
];
const ownKeywords = ["properties", "items", "required", "$ref", "anyOf", "oneOf", "allOf", "enum"];

/** The schema itself, where it was given inside a provider's request. */
export function unwrapSchema(given: Schema): Schema {
  if (ownKeywords.some((keyword) => keyword in given)) return given;
  const inner = envelopes.map((name) => given[name]).find(isSchema);
  return inner ? unwrapSchema(inner) : given;
}

function isSchema(value: unknown): value is Schema {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
