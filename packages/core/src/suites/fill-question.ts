import type { GivenQuestion } from "../case/question";
import { variablesIn } from "../case/template";
import { InputError } from "../input-error";

export function fillQuestion(given: GivenQuestion, fill: (text: string) => string): GivenQuestion {
  if (typeof given === "string") return fill(given);
  const { question, reference, sources } = given;
  if (given.tell && variablesIn(question).includes("expected"))
    throw new InputError(
      'A question with "tell" would show {{expected}} to the producer. Put that in its "reference", or remove "tell".',
    );
  return {
    ...given,
    question: fill(question),
    ...(reference !== undefined && { reference: fill(reference) }),
    ...(sources && { sources: sources.map(fill) }),
  };
}
