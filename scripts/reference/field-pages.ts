import { runSchema } from "@crosscheck/core/run/run";
import { suiteFileSchema } from "@crosscheck/core/suites/suite";
import { variablesSchema } from "@crosscheck/server/platform/environment";
import { hostSchema } from "../../apps/cli/src/host/service-options";
import { fieldsOf, fieldTable, jsonSchemaOf, without } from "./field-table";
import { page } from "./markdown";

export function suitePage(): string {
  const suite = fieldsOf(jsonSchemaOf(suiteFileSchema));
  return page("Fields of suites and cases", [
    "[Suites](../suites.md) has an example.",
    "## Suite",
    fieldTable(without(suite, ["$schema"])),
    "## Case",
    fieldTable(fieldsOf(suite.cases), ["context", "tools", "skip"]),
    "## Check",
    fieldTable(fieldsOf(suite.checks)),
    "## Question",
    fieldTable(fieldsOf(suite.questions)),
    "## Variant",
    fieldTable(fieldsOf(suite.variants)),
    "## Target",
    fieldTable(fieldsOf(suite.targets), ["http"]),
    "## Rubric",
    fieldTable(fieldsOf(suite.rubric), ["criteria", "criteria.cap", "required"]),
  ]);
}

export function runPage(): string {
  const run = fieldsOf(jsonSchemaOf(runSchema, "output"));
  const parts = ["demands", "findings", "claims", "files", "judgement", "calls", "usage"];
  return page("Fields of a run", [
    "What `--json` prints and `verifyCase` returns. A server adds [its own](api.md#a-run-on-the-server).",
    fieldTable(run),
    ...parts.flatMap((name) => [`## ${name}`, fieldTable(fieldsOf(run[name]))]),
  ]);
}

export function environmentPage(): string {
  return page("Environment variables", [
    "An empty variable counts as unset. [Models](../models.md#settings) has those for hosted providers, and [CI](../ci.md#recording-to-the-teams-server) those for recording.",
    fieldTable(fieldsOf(jsonSchemaOf(variablesSchema.extend(hostSchema.shape)))),
  ]);
}
