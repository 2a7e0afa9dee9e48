import { contextDocuments } from "@crosscheck/core/case/case";
import { expectedOfText, textOfExpected } from "@crosscheck/core/case/expected";
import { plainName, variablesIn } from "@crosscheck/core/case/template";
import { valueText } from "@crosscheck/core/case/variables";
import { parsed } from "@crosscheck/core/parse/loose-json";
import type { SuiteCase, SuiteSettings } from "@crosscheck/core/suites/suite";
import type { Attachment } from "@/features/new-run/run-form";
import { withoutBlankQuestions } from "../plan/plan-edits";

export interface CaseForm extends Omit<SuiteCase, "id" | "expected" | "variables" | "context"> {
  id: string;
  expected: string;
  variables: [name: string, value: unknown][];
  context: Attachment[];
}

export function caseForm(entry: SuiteCase): CaseForm {
  const context = contextDocuments(entry.context).map((document, key) => ({ key, ...document }));
  return {
    ...entry,
    id: `${entry.id ?? ""}`,
    expected: textOfExpected(entry.expected),
    variables: Object.entries(entry.variables ?? {}),
    context,
  };
}

/** A context or an expected answer that was not touched keeps the shape that it was written in. */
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
    expected:
      form.expected === textOfExpected(original.expected) ? original.expected : expectedOfText(form.expected),
    variables: Object.fromEntries(
      variables.map(([name, value]) => [name, keepingType(value, original.variables?.[name])]),
    ),
    context: untouched ? original.context : documents.length > 0 ? documents : null,
  };
}

/** An edited number, list or object stays one for as long as its text is JSON. */
function keepingType(value: unknown, original: unknown): unknown {
  return original === undefined || typeof original === "string" ? value : parsed(value);
}

/** The plain names of the variables in the case's own texts, and in those that it gets from the suite. */
function variablesUsed(form: CaseForm, settings: SuiteSettings): { own: string[]; shared: string[] } {
  const { template, variants, system, checks } = settings;
  const templated = !form.task?.trim() || variablesIn(template ?? "").includes("task");
  const namesIn = (...texts: unknown[]): string[] =>
    variablesIn(texts.join(" ")).filter((name) => name !== "task" && !(name === "expected" && form.expected));
  return {
    own: namesIn(form.task, form.system, JSON.stringify([form.messages, form.checks, form.questions])),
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
