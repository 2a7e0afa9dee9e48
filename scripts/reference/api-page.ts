import { runSchema } from "@crosscheck/core/run/run";
import { suiteCaseSchema, suiteSchema } from "@crosscheck/core/suites/suite";
import { routes } from "@crosscheck/server/api/api";
import { openApiDocument } from "@crosscheck/server/platform/open-api";
import { fieldsOf, fieldTable, type Schema, without } from "./field-table";
import { code, page, plain } from "./markdown";

type Content = { content?: Record<string, { schema?: Schema }> };

interface Operation {
  summary: string;
  security?: unknown[];
  parameters?: { name: string; in: string; description?: string; required?: boolean; schema: Schema }[];
  requestBody?: Content;
  responses: Record<string, Content>;
}

/** Bodies that hold fields which another page lists. */
const listedElsewhere: Record<string, { link: string; names: string[] }> = {
  "POST /api/v1/runs": { link: "[a case](suite.md#case)", names: Object.keys(suiteCaseSchema.shape) },
  "POST /api/v1/suites": { link: "[a suite](suite.md#suite)", names: Object.keys(suiteSchema.shape) },
};

function jsonFields(part: Content | undefined): Record<string, Schema> {
  return fieldsOf(part?.content?.["application/json"]?.schema);
}

function section(
  route: string,
  { summary, security, parameters = [], requestBody, responses }: Operation,
): string[] {
  const given = parameters.map(({ name, description, schema, in: place, required }) => [
    place === "path" ? `{${name}}` : name,
    { ...schema, description: required && place !== "path" ? `${description} Required.` : description },
  ]);
  const elsewhere = listedElsewhere[route];
  const body = without(jsonFields(requestBody), elsewhere?.names ?? []);
  const [status, response] = Object.entries(responses)[0] ?? [];
  const returned = Object.keys(jsonFields(response));
  const isRun = Object.keys(runSchema.shape).every((name) => returned.includes(name));
  const names = returned.length > 0 ? returned : Object.keys(response?.content ?? {});
  const answer = isRun ? "[the run](#a-run-on-the-server)" : names.map(code).join(", ");
  return [
    `## ${route}`,
    `${plain(summary).replace(/\.$/, "")}.${security ? " Needs no key." : ""} Answers ${status}${answer && ` with ${answer}`}.`,
    fieldTable(Object.fromEntries(given)),
    elsewhere ? `The body holds ${elsewhere.link}.` : "",
    fieldTable(body) && "In the body:",
    fieldTable(body),
  ];
}

export async function apiPage(): Promise<string> {
  const { paths } = (await openApiDocument(routes)) as { paths: Record<string, Record<string, Operation>> };
  const run = jsonFields(paths["/api/v1/runs/{id}"]?.get?.responses["200"]);
  return page("API routes", [
    "[HTTP API](../api.md) covers keys, errors and paging. `GET /api/v1/openapi.json` has every nested field.",
    ...Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).flatMap(([method, operation]) =>
        section(`${method.toUpperCase()} ${path}`, operation),
      ),
    ),
    "## A run on the server",
    "It has [a run's fields](run.md), and these:",
    fieldTable(without(run, Object.keys(runSchema.shape))),
  ]);
}
