import type { Case } from "../../case/case";
import { type Ask, askSchema, type GivenQuestion, shortQuestion, wholeQuestion } from "../../case/question";
import { excerpt } from "../../text/format";
import type { Verifier } from "../verifier";

type GivenCheck = NonNullable<Case["checks"]>[number];

/** The verifier, which only the command line has, that asks with the sources that some code picks. */
export const sourcedQuestionId = "sourced-question";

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
export function questionCheck(given: GivenQuestion): GivenCheck {
  const { question: text, reference, sources, threshold, ...rest } = wholeQuestion(given);
  const options = {
    question: text,
    ...(reference && { reference }),
    ...(sources && { sources }),
    ...(threshold !== undefined && { threshold }),
  };
  return { verifier: question.id, options, ...rest };
}

/** The reverse of `questionCheck`. One that covers a demand or names a file can only be written as a check. */
export function asQuestions(given: GivenCheck[]): { checks: GivenCheck[]; questions: GivenQuestion[] } {
  const isPlain = ({ verifier, enabled, demand, file, raw, transform }: GivenCheck): boolean =>
    verifier === question.id && enabled !== false && !(demand || file || raw || transform);
  const questions = given
    .filter(isPlain)
    .map(({ options, not, weight, tell }) =>
      shortQuestion({ ...askSchema.parse(options), not, weight, tell }),
    );
  return { checks: given.filter((check) => !isPlain(check)), questions };
}

export function isQuestion({ verifier }: { verifier: string }): boolean {
  return verifier === question.id;
}
