import { contextDocuments } from "@crosscheck/core/case/case";
import type { SuiteCase, SuiteSettings } from "@crosscheck/core/suites/suite";
import { plainName, variablesIn } from "@crosscheck/core/suites/template";
import type { Attachment } from "@/features/new-run/run-form";

export interface CaseForm extends Omit<SuiteCase, "variables" | "context"> {
  variables: [name: string, value: string | number | boolean][];
  context: Attachment[];
}

export function caseForm(entry: SuiteCase): CaseForm {
  const context = contextDocuments(entry.context).map((document, key) => ({ key, ...document }));
  return { ...entry, variables: Object.entries(entry.variables ?? {}), context };
}

/** A context that was not touched keeps the shape that it was written in. */
export function formCase({ variables, context, ...form }: CaseForm, original: SuiteCase): SuiteCase {
  const documents = context
    .filter(({ content }) => content !== "")
    .map(({ name, content }) => ({ name, content }));
  const untouched = JSON.stringify(context) === JSON.stringify(caseForm(original).context);
  return {
    ...form,
    task: form.task?.trim() ? form.task : null,
    variables: Object.fromEntries(variables),
    context: untouched ? original.context : documents.length > 0 ? documents : null,
  };
}

/** The case's variables, and after them those that its texts or the suite's use and it has no value for. */
export function variableNames(form: CaseForm, { template, system, checks }: SuiteSettings): string[] {
  const hasTask = Boolean(form.task?.trim());
  const fromTemplate = variablesIn(template ?? "");
  const used = [
    ...(!hasTask || fromTemplate.includes("task") ? fromTemplate : []),
    ...variablesIn([form.task, form.system ?? system, JSON.stringify([checks, form.checks])].join(" ")),
  ];
  const given = form.variables.map(([name]) => name);
  const known = new Set(["task", ...given.map(plainName)]);
  return [...given, ...new Set(used.filter((name) => !known.has(name)))];
}
