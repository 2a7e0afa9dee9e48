import { alternativesOf, type Expected } from "../case/expected";
import { caseFieldNamed } from "../case/field-names";
import { fillTemplate, plainName, variablesIn } from "../case/template";
import { type Variables, valueText } from "../case/variables";
import { limits } from "../limits";
import type { Rubric } from "./rubric";

interface Scored {
  rubric: Rubric;
  task?: string;
  variables?: Variables;
  expected?: Expected;
}

function valuesOf({ variables = {}, expected }: Scored): Map<string, string> {
  const all = { ...variables, ...(expected !== undefined && { expected }) };
  return new Map(Object.entries(all).map(([name, value]) => [plainName(name), valueText(value)]));
}

/** The rubric as the judge gets it. It keeps its version, and any name that the case has no value for. */
export function filledRubric(scored: Scored): Rubric {
  const { rubric } = scored;
  const used = variablesIn(JSON.stringify(rubric));
  if (used.length === 0) return rubric;
  const values = valuesOf(scored);
  // A column such as "question" has become the task.
  for (const name of used)
    if (!values.has(name) && scored.task && caseFieldNamed(name) === "task") values.set(name, scored.task);
  const fill = (text: string): string =>
    fillTemplate(text, { values, subject: "rubric", limit: limits.context, shared: false });
  return {
    ...rubric,
    criteria: rubric.criteria.map(({ question, anchors = {}, ...rest }) => ({
      ...rest,
      question: fill(question),
      anchors: Object.fromEntries(Object.entries(anchors).map(([score, meaning]) => [score, fill(meaning)])),
    })),
    required: rubric.required.map(({ id, question }) => ({ id, question: fill(question) })),
  };
}

/** Whether the rubric shows its judge the reference, under any name. Its score must then lead to no revision. */
export function showsReference(scored: Scored): boolean {
  const { rubric, expected } = scored;
  const used = variablesIn(JSON.stringify(rubric));
  if (expected === undefined || used.length === 0) return false;
  const values = valuesOf(scored);
  const answers = [expected, ...alternativesOf(expected)].map((answer) => valueText(answer).trim());
  return used.some(
    (name) => name === "expected" || answers.some((answer) => values.get(name)?.includes(answer)),
  );
}
