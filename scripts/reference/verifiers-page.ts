import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { fieldsOf, fieldTable, jsonSchemaOf } from "./field-table";
import { code, page, plain } from "./markdown";

export function verifiersPage(): string {
  return page("Built-in verifiers", [
    "In the order in which they run, each with its `options`. [Verifiers](../verifiers.md) shows how to use one.",
    ...builtInVerifiers.flatMap(({ id, summary, standing, usesExpected, options }) => [
      `## ${id}`,
      `${plain(summary)} Runs ${standing ? "always" : usesExpected ? `with ${code("expected")}` : "when asked"}. [Wordings and limits](../../packages/core/src/verifiers/${id}/README.md).`,
      fieldTable(fieldsOf(jsonSchemaOf(options))),
    ]),
  ]);
}
