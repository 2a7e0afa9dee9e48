import type { Case } from "../../case/case";
import { type Ask, askSchema, type GivenQuestion, wholeQuestion } from "../../case/question";
import { excerpt } from "../../text/format";
import type { Verifier } from "../verifier";

export const question: Verifier<Ask> = {
  id: "question",
  title: "Question for the judge",
  summary: "Asks the judge a yes-or-no question about the answer. With no judge it is unchecked.",
  options: askSchema,
  exact: true,
  describe: ({ question }) => question.trim(),
  describeNot: ({ question }) => `a no to: ${question.trim()}`,
  verify(_, ask) {
    const message = `Nothing answered "${excerpt(ask.question, 100)}": add a judge`;
    return { findings: [{ status: "inconclusive", message, measured: "not checked", ask }] };
  },
};

/** A case's `questions` are checks, so they are hidden, negated and weighed as any other. */
export function questionCheck(given: GivenQuestion): NonNullable<Case["checks"]>[number] {
  const { question: text, reference, sources, threshold, ...rest } = wholeQuestion(given);
  const options = {
    question: text,
    ...(reference && { reference }),
    ...(sources && { sources }),
    ...(threshold !== undefined && { threshold }),
  };
  return { verifier: question.id, options, ...rest };
}
