import { z } from "zod";
import { code, table } from "./markdown";

export type Schema = z.core.JSONSchema.JSONSchema;

export function jsonSchemaOf(schema: z.ZodType, io: "input" | "output" = "input"): Schema {
  return z.toJSONSchema(schema, { io, unrepresentable: "any" });
}

function alternatives(schema: unknown): Schema[] {
  if (typeof schema !== "object" || schema === null) return [];
  const { anyOf, oneOf } = schema as Schema;
  return (anyOf ?? oneOf)?.flatMap(alternatives) ?? [schema as Schema];
}

export function typeOf(schema: unknown): string {
  const names = alternatives(schema).flatMap((one) => {
    const values = one.enum ?? (one.const === undefined ? undefined : [one.const]);
    if (values) return values.map((value) => code(String(value)));
    if (one.type !== "array") return one.type ?? "any";
    const items = typeOf(one.prefixItems?.[0] ?? one.items);
    return items.includes(", ") ? `list of (${items})` : `list of ${items}`;
  });
  return [...new Set(names)].filter((name) => name !== "null").join(", ") || "any";
}

export function meaningOf(schema: Schema): string {
  const described = [schema, ...alternatives(schema)].find(({ description }) => description);
  const preset = schema.default === undefined ? "" : `Default: ${code(JSON.stringify(schema.default))}.`;
  return [described?.description ?? (schema.title && `${schema.title}.`), preset].filter(Boolean).join(" ");
}

/** The fields of an object, or of the objects in a list or a map. Of a union, those of every member. */
export function fieldsOf(schema: unknown): Record<string, Schema> {
  const found = alternatives(schema).map(
    (one) => one.properties ?? { ...fieldsOf(one.items), ...fieldsOf(one.additionalProperties) },
  );
  return Object.assign({}, ...found);
}

export function without(fields: Record<string, Schema>, names: string[]): Record<string, Schema> {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)));
}

/** The fields of those in `opened` follow them, as `parent.child`. */
export function fieldTable(fields: Record<string, Schema>, opened: string[] = []): string {
  const rows = (within: Record<string, Schema>, prefix: string): string[][] =>
    Object.entries(within).flatMap(([name, field]) => [
      [code(prefix + name), typeOf(field), meaningOf(field)],
      ...(opened.includes(prefix + name) ? rows(fieldsOf(field), `${prefix}${name}.`) : []),
    ]);
  return table(["Name", "Type", "Meaning"], rows(fields, ""));
}
