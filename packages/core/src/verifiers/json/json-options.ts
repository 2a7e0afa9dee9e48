import { z } from "zod";
import { compileSchema } from "./compile-schema";

const itemTypes = ["string", "number", "integer", "boolean", "object"] as const;

export interface JsonOptions {
  alone: boolean;
  fence: boolean;
  type?: "object" | "array" | "any";
  items?: (typeof itemTypes)[number];
  parse?: "strict" | "loose";
  schema?: Record<string, unknown>;
}

export const jsonOptions: z.ZodType<JsonOptions> = z
  .strictObject({
    alone: z
      .boolean()
      .default(true)
      .meta({ title: "Nothing else", description: "No text may stand around the JSON." }),
    fence: z
      .boolean()
      .default(true)
      .meta({ title: "Allow a code fence", description: "The JSON may be in a Markdown fence." }),
    type: z.enum(["object", "array", "any"]).optional().meta({
      title: "Top level",
      description: "What the JSON as a whole must be. By default, an object or an array.",
    }),
    items: z.enum(itemTypes).optional().meta({
      title: "Items",
      description: "What each item of an array at the top level must be.",
    }),
    parse: z.enum(["strict", "loose"]).optional().meta({
      title: "Parse",
      description:
        "Strict: the whole text is any JSON value. Loose: some object is anywhere in it. Only the schema then applies.",
    }),
    schema: z
      .record(z.string(), z.unknown())
      .superRefine((schema, issues) => {
        try {
          compileSchema(schema);
        } catch (error) {
          issues.addIssue(
            `The schema cannot be used: ${error instanceof Error ? error.message : String(error)}`,
          );
        }
      })
      .optional()
      .meta({
        title: "JSON Schema",
        description: "Draft 2020-12 or draft 7, bare or in a provider's envelope.",
      }),
  })
  .refine(
    ({ parse, type, items }) => !parse || !(type ?? items),
    "With parse, say the type and the items in the schema",
  );
