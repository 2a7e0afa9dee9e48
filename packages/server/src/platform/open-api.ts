import type { Hono, MiddlewareHandler } from "hono";
import { describeRoute, generateSpecs, resolver, uniqueSymbol } from "hono-openapi";
import type { z } from "zod";
import { type ApiEnv, readBody } from "./handlers";
import { problemSchema } from "./responses";

type Takes<Target extends string, Value> = MiddlewareHandler<
  ApiEnv,
  string,
  {
    in: object extends Value ? Partial<Record<Target, Value>> : Record<Target, Value>;
    out: Record<Target, Value>;
  }
>;

/** A number in a query is text until its schema has read it. */
type AsText<Query> = { [Name in keyof Query]: unknown extends Query[Name] ? string : Query[Name] };

// These two are hono-openapi's `validator` less the validating, which an operation does after checking the role.

export function body<Schema extends z.ZodType>(schema: Schema): Takes<"json", z.input<Schema>> {
  const middleware: MiddlewareHandler = async (c, next) => {
    c.req.addValidatedData("json", (await readBody(c)) as object);
    await next();
  };
  const content = { "application/json": { schema: resolver(schema) } };
  return Object.assign(middleware, {
    [uniqueSymbol]: { spec: { requestBody: { required: true, content } } },
  });
}

export function query<Schema extends z.ZodObject>(schema: Schema): Takes<"query", AsText<z.input<Schema>>> {
  const middleware: MiddlewareHandler = (c, next) => {
    // Tags add up, where any other parameter has one value.
    const tag = c.req.queries("tag")?.join();
    c.req.addValidatedData("query", { ...c.req.query(), ...(tag && { tag }) });
    return next();
  };
  return Object.assign(middleware, { [uniqueSymbol]: { target: "query", ...resolver(schema) } });
}

/** Responses gain fields in later releases, and a client built from the document must accept them. */
const openEnded = {
  options: {
    override({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  },
};

const idempotencyHeader = {
  name: "Idempotency-Key",
  in: "header",
  description: "A repeat of the request with the same key returns what the first one created.",
  schema: { type: "string" },
} as const;

/** Puts a route in the OpenAPI document. `response` is the schema of its JSON, or else its media type. */
export function describe(
  summary: string,
  response: z.ZodType | string,
  { status = 200, idempotent = false, open = false } = {},
): MiddlewareHandler<ApiEnv> {
  const content =
    typeof response === "string"
      ? { [response]: {} }
      : { "application/json": { schema: resolver(response, openEnded) } };
  return describeRoute({
    summary,
    ...(open && { security: [] }),
    parameters: idempotent ? [idempotencyHeader] : [],
    responses: {
      [status]: { description: "Success", content },
      default: {
        description: "An error",
        content: { "application/problem+json": { schema: resolver(namedProblem, openEnded) } },
      },
    },
  });
}

const namedProblem = problemSchema.meta({ $id: "Problem" });

/** What `{id}` stands for, by the word before it in the path. */
const ids: Record<string, string> = {
  runs: "The run's id.",
  batches: "The batch's id.",
  suites: "The suite's id or name.",
  projects: "The project's id or name.",
};

/** Made from the schemas that validate the requests and type the responses. */
export async function openApiDocument(app: Hono<ApiEnv>): Promise<object> {
  const document = await generateSpecs(app, {
    exclude: /^\/api\/internal\//,
    excludeStaticFile: false,
    defaultValidationErrorResponse: false,
    documentation: {
      info: { title: "Crosscheck", description: "Verifies the work of language models.", version: "1" },
      security: [{ apiKey: [] }],
      components: { securitySchemes: { apiKey: { type: "http", scheme: "bearer" } } },
    },
  });
  for (const [path, { get, post, put } = {}] of Object.entries(document.paths)) {
    const noun = /(\w+)\/\{id\}/.exec(path)?.[1] ?? "";
    for (const parameter of [get, post, put].flatMap((operation) => operation?.parameters ?? []))
      if ("in" in parameter && parameter.in === "path") parameter.description = ids[noun];
  }
  return document;
}
