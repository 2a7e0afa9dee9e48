import { askSchema } from "@crosscheck/core/case/question";
import { sourcedQuestionId } from "@crosscheck/core/verifiers/question/question";
import type { Verifier, Work } from "@crosscheck/core/verifiers/verifier";
import { z } from "zod";

const options = askSchema.pick({ question: true, threshold: true }).extend({
  code: z.string(),
  /** The code reads the reply from before the case's transform. */
  fromRaw: z.boolean().optional(),
});

const sourcesSchema = z.array(z.string().min(1)).min(1);

/** A question for the judge, whose sources some code picks from the reply. */
export function sourcedQuestion(
  transform: (code: string, output: unknown, work: Omit<Work, "reply">) => Promise<unknown>,
): Verifier<z.output<typeof options>> {
  return {
    id: sourcedQuestionId,
    title: "Question on picked sources",
    summary: "Asks the judge a question about the answer and the sources that code picks from the reply.",
    options,
    unlisted: true,
    runsCode: true,
    exact: true,
    describe: ({ question }) => question,
    describeNot: ({ question }) => `a no to: ${question}`,
    async verify(evidence, { code, fromRaw, ...ask }) {
      const { transformed, raw = evidence.reply.text } = evidence;
      const output = !fromRaw && transformed && "value" in transformed ? transformed.value : raw;
      const sources = sourcesSchema.safeParse([await transform(code, output, evidence)].flat()).data;
      const found = sources
        ? { message: "Nothing answered the question: add a judge", ask: { ...ask, sources } }
        : { message: "The code that picks the sources gave no text or list of texts" };
      return { findings: [{ status: "inconclusive", measured: "not checked", ...found }] };
    },
  };
}
