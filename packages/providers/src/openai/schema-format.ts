type Schema = Record<string, unknown>;

export function schemaFormat(schema: Schema): { name: string; schema: Schema; strict: boolean } {
  return { name: "reply", schema, strict: isClosed(schema) };
}

/** Strict mode takes only objects that require all their properties and allow no others. */
function isClosed(node: unknown): boolean {
  if (typeof node !== "object" || node === null) return true;
  const { type, properties, required, additionalProperties } = node as Record<string, unknown>;
  const complete = Object.keys(properties ?? {}).length === (Array.isArray(required) ? required.length : 0);
  if (type === "object" && (additionalProperties !== false || !complete)) return false;
  return Object.values(node).every(isClosed);
}
