import { z } from "zod";
import { limits } from "../limits";
import { formatNumber } from "../text/format";
import { weightSchema } from "./check-modifiers";
import { evidenceSchema } from "./quote-evidence";

const text = (name: string, limit: number): z.ZodString =>
  z
    .string(`Give the ${name} as text.`)
    .max(limit, `The ${name} is longer than the limit of ${formatNumber(limit)} characters.`);

/** What a judge is asked about a draft, to be answered with yes or no. */
export const askSchema = z.strictObject({
  question: text("question", limits.question)
    .regex(/\S/, "The question is empty.")
    .meta({ title: "Question", description: "A yes passes. A statement is asked as whether it holds." }),
  reference: text("reference", limits.task)
    .optional()
    .meta({ title: "Reference", description: "A right answer, which only the judge sees." }),
  sources: z
    .array(text("source", limits.context))
    .max(limits.contextDocuments)
    .optional()
    .meta({ title: "Sources", description: "Texts besides the context, which only the judge sees." }),
  threshold: z.number().min(0).max(1).optional().meta({
    title: "Threshold",
    description: "Has the judge say how far it holds, from 0 to 1. This much is a yes.",
  }),
});

const questionSchema = askSchema.extend({
  not: z.boolean().optional().describe("True makes a no pass, and a yes fail."),
  weight: weightSchema.optional(),
  tell: z
    .boolean()
    .optional()
    .describe("True tells it to the producer and has it repaired. Otherwise it is a hidden test."),
});

export const questionsSchema = z
  .array(
    z.union([askSchema.shape.question, questionSchema], {
      error: ({ input, errors }) => {
        const problem = errors?.[typeof input === "string" ? 0 : 1]?.[0];
        return [problem?.path.join("."), problem?.message].filter(Boolean).join(": ");
      },
    }),
    "The questions must be a list.",
  )
  .max(limits.questions, `The questions are more than the limit of ${limits.questions}.`);

export const answerSchema = evidenceSchema.extend({
  judge: z.string(),
  yes: z.boolean(),
  degree: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe("How far it holds, for a question with a `threshold`."),
  reason: z.string(),
});

export type Answer = z.infer<typeof answerSchema>;
export type Ask = z.infer<typeof askSchema>;
export type Question = z.infer<typeof questionSchema>;
export type GivenQuestion = z.infer<typeof questionsSchema>[number];

export function wholeQuestion(given: GivenQuestion): Question {
  return typeof given === "string" ? { question: given } : given;
}

/** Without what is unset, and as plain text where that is all. */
export function shortQuestion(whole: Question): GivenQuestion {
  const set = Object.entries(whole).filter(([, value]) => value !== undefined && value !== false);
  return set.length === 1 ? whole.question : { ...Object.fromEntries(set), question: whole.question };
}

/** Ends the message of a comparison that is left to the judge, whose answer then takes its place. */
export const mayBeSame = ", which may or may not mean the same";
