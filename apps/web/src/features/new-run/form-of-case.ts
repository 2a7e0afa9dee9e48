import { contextDocuments } from "@crosscheck/core/cases/case";
import type { SuiteCase } from "@crosscheck/core/suites/suite";
import type { RunForm } from "./run-form";

/** The fields of the form that a case fills. The project, the limits and the budget are not among them. */
export function formOfCase(entry: SuiteCase): Omit<RunForm, "project" | "settings" | "spending"> {
  const { checks, waive, readDemands, type, files, usage } = entry;
  return {
    task: entry.task ?? "",
    system: entry.system ?? "",
    context: contextDocuments(entry.context).map((document, key) => ({ key, ...document })),
    plan: { checks, waive, readDemands, type },
    output: entry.output ?? "",
    files: files ? Object.entries(files).map(([name, content], key) => ({ key, name, content })) : null,
    inputTokens: String(usage?.inputTokens ?? ""),
    outputTokens: String(usage?.outputTokens ?? ""),
  };
}
