import { contextDocuments } from "@crosscheck/core/case/case";
import { plainName, variablesIn } from "@crosscheck/core/case/template";
import { valueText } from "@crosscheck/core/case/variables";
import type { SuiteCase, SuiteSettings } from "@crosscheck/core/suites/suite";
import type { Attachment } from "@/features/new-run/run-form";
import { withoutBlankQuestions } from "../plan/plan-edits";

export interface CaseForm extends Omit<SuiteCase, "id" | "variables" | "context"> {
  id: string;
  variables: [name: string, value: unknown][];
  context: Attachment[];
}

export function caseForm(entry: SuiteCase): CaseForm {
  const context = contextDocuments(entry.context).map((document, key) => ({ key, ...document }));
  return { ...entry, id: `${entry.id ?? ""}`, variables: Object.entries(entry.variables ?? {}), context };
}

/** A context that was not touched keeps the shape that it was written in. */
export function formCase({ variables, context, ...form }: CaseForm, original: SuiteCase): SuiteCase {
  const documents = context
    .filter(({ content }) => content !== "")
    .map(({ name, content }) => ({ name, content }));
  const untouched = JSON.stringify(context) === JSON.stringify(caseForm(original).context);
  return {
    ...form,
    id: form.id || null,
    questions: withoutBlankQuestions(form.questions),
    task: form.task?.trim() ? form.task : null,
    variables: Object.fromEntries(variables),
    context: untouched ? original.context : documents.length > 0 ? documents : null,
  };
}

/** The plain names of the variables in the case's own texts, and in those that it gets from the suite. */
function variablesUsed(form: CaseForm, settings: SuiteSettings): { own: string[]; shared: string[] } {
  const { template, variants, system, checks } = settings;
  const templated = !form.task?.trim() || variablesIn(template ?? "").includes("task");
  const namesIn = (...texts: unknown[]): string[] =>
    variablesIn(texts.join(" ")).filter((name) => name !== "task");
  return {
    own: namesIn(form.task, form.system, JSON.stringify([form.checks, form.questions])),
    shared: namesIn(
      templated && template,
      typeof form.system !== "string" && system,
      JSON.stringify([checks, variants, settings.questions]),
    ),
  };
}

/** The case's variables, and after them those that its texts or the suite's use and it has no value for. */
export function variableNames(form: CaseForm, settings: SuiteSettings): string[] {
  const { own, shared } = variablesUsed(form, settings);
  const given = form.variables.map(([name]) => name);
  const known = new Set(given.map(plainName));
  return [...given, ...new Set([...shared, ...own].filter((name) => !known.has(name)))];
}

/** Those in use that are blank or have no value, leaving out the ones for which the server refuses the case. */
export function unfilledVariables(form: CaseForm, settings: SuiteSettings): string[] {
  const { own, shared } = variablesUsed(form, settings);
  const values = new Map(form.variables.map(([name, value]) => [plainName(name), valueText(value).trim()]));
  return [...new Set([...shared, ...own])].filter((name) =>
    values.has(name) ? values.get(name) === "" : !shared.includes(name),
  );
}
