import { alternativesOf, expectedOfText } from "../case/expected";
import { wholeQuestion } from "../case/question";
import { plainName, variablesIn } from "../case/template";
import { valueText } from "../case/variables";
import { InputError } from "../input-error";
import { mapTexts } from "../parse/map-texts";
import { isQuestion, questionCheck } from "../verifiers/question/question";
import type { SuiteCase, SuiteSettings } from "./suite";

/**
 * Refuses a check or question with `tell` that would put the expected answer in the prompt: as `{{expected}}`, or as
 * a variable that holds the same, such as the column that it came from. `wording` is what the producer reads anyway.
 */
export function refuseToldReference(settings: SuiteSettings, entry: SuiteCase, wording: unknown): void {
  const told = [settings, entry].flatMap(({ checks, questions }) => [
    ...(checks ?? []).filter(({ tell, enabled }) => tell && enabled !== false),
    ...(questions ?? []).filter((given) => wholeQuestion(given).tell).map(questionCheck),
  ]);
  for (const check of told) {
    // Only the judge sees a question's reference and sources.
    const shown = variablesUsed(isQuestion(check) ? check.options?.question : check.options);
    const name = shown.find(
      (used) => used === "expected" || (holdsExpected(entry, used) && !variablesUsed(wording).includes(used)),
    );
    if (name === undefined) continue;
    const [subject, remedy] = isQuestion(check)
      ? ["A question", 'Put that in its "reference", or remove "tell"']
      : [`The ${check.verifier} check`, 'Remove "tell", so that it is a hidden test'];
    throw new InputError(
      `${subject} with "tell" would show {{${name}}}, the expected answer, to the producer. ${remedy}.`,
    );
  }
}

function variablesUsed(value: unknown): string[] {
  const names: string[] = [];
  mapTexts(value, (text) => names.push(...variablesIn(text)));
  return names;
}

function holdsExpected({ variables, expected }: SuiteCase, name: string): boolean {
  const value = Object.entries(variables ?? {}).find(([own]) => plainName(own) === name)?.[1];
  if (value === undefined || expected === undefined || expected === null) return false;
  const written = (answer: unknown): string => valueText(expectedOfText(valueText(answer)));
  return [expected, ...alternativesOf(expected)].some((answer) => written(answer) === written(value));
}
