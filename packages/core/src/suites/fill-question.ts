import type { GivenQuestion } from "../case/question";

export function fillQuestion(given: GivenQuestion, fill: (text: string) => string): GivenQuestion {
  if (typeof given === "string") return fill(given);
  const { question, reference, sources } = given;
  return {
    ...given,
    question: fill(question),
    ...(reference !== undefined && { reference: fill(reference) }),
    ...(sources && { sources: sources.map(fill) }),
  };
}
