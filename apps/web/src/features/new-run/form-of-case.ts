import { contextDocuments } from "@crosscheck/core/case/case";
import { textOfExpected } from "@crosscheck/core/case/expected";
import { readGivenUsage } from "@crosscheck/core/ledger/read-given-usage";
import type { SuiteCase } from "@crosscheck/core/suites/suite";
import type { RunForm } from "./run-form";

/** The fields of the form that a case fills. The project, the limits and the budget are not among them. */
export function formOfCase(
  entry: SuiteCase,
): Omit<
  RunForm,
  "project" | "asIs" | "judging" | "settings" | "producerSettings" | "budget" | "askTokenEstimate"
> {
  const { questions, useRubric, waive, readDemands, type, passAt, files } = entry;
  const { inputTokens, outputTokens, ...usageParts } = readGivenUsage(entry.usage ?? {});
  // The form tells every check that does not say otherwise, and a case's test must stay one.
  const checks = entry.checks?.map((check) =>
    check.enabled === false ? check : { ...check, tell: check.tell ? undefined : false },
  );
  return {
    task: entry.task ?? "",
    system: entry.system ?? "",
    context: contextDocuments(entry.context).map((document, key) => ({ key, ...document })),
    plan: { checks, questions, useRubric, waive, readDemands, type, passAt },
    expected: textOfExpected(entry.expected),
    output: entry.output ?? "",
    messages: entry.messages ? JSON.stringify(entry.messages, null, 2) : "",
    tools: entry.tools ?? null,
    files: files ? Object.entries(files).map(([name, content], key) => ({ key, name, content })) : null,
    inputTokens: String(inputTokens ?? ""),
    outputTokens: String(outputTokens ?? ""),
    usageParts,
    tags: entry.tags ?? null,
  };
}
