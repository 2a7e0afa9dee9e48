import { z } from "zod";
import { formatNumber } from "../text/format";

export const rubricLimits = { criteria: 20, required: 20, text: 1000, file: 500_000 } as const;

const idRule = "Use up to 60 lower-case letters, digits, hyphens and underscores, starting with a letter.";
const idSchema = z.string(idRule).regex(/^[a-z][a-z\d_-]{0,59}$/, idRule);

const wording = z
  .string({ error: ({ input }) => (input === undefined ? "This is missing." : "Give this as text.") })
  .trim()
  .min(1, "This is empty.")
  .max(rubricLimits.text, `This is longer than the limit of ${formatNumber(rubricLimits.text)} characters.`);

const weightRule = "Give a weight above 0 and at most 1,000, as a number without quotes.";
const anchorRule = "Anchors map whole scores from 0 to 10 to what they mean.";

const criterionSchema = z.strictObject({
  id: idSchema.describe("Names its score."),
  weight: z
    .number(weightRule)
    .positive(weightRule)
    .max(1000, weightRule)
    .default(1)
    .describe("Relative to the other criteria."),
  question: wording.describe("What the judge is asked."),
  anchors: z
    .record(z.string().regex(/^(?:\d|10)$/), wording, anchorRule)
    .optional()
    .describe("What a score means, by score."),
  cap: z
    .strictObject({
      verifier: idSchema.describe("A verifier's id."),
      max: z.int().min(0).max(10).describe("From 0 to 10."),
    })
    .optional()
    .describe("Holds the score at `max` while the named verifier fails the draft."),
});

const requirementSchema = z.strictObject({
  id: idSchema.describe("Names its answer."),
  question: wording.describe("Worded so that yes is good."),
});

export const rubricSchema = z
  .strictObject({
    id: idSchema.describe("What runs and suites name it by."),
    version: z
      .int()
      .min(1)
      .max(1_000_000)
      .default(1)
      .describe("Scores compare only within one version. A server raises it when the content has changed."),
    criteria: z
      .array(criterionSchema, "List the criteria, each with an id and a question.")
      .min(1, "A rubric needs at least one scored criterion.")
      .max(rubricLimits.criteria, `There are more than the limit of ${rubricLimits.criteria} criteria.`)
      .describe("Each is scored from 0 to 10."),
    required: z
      .array(requirementSchema)
      .max(rubricLimits.required, `There are more than the limit of ${rubricLimits.required} questions.`)
      .default([])
      .describe("Yes/no questions. One no fails the draft, whatever its score."),
  })
  .superRefine(({ criteria, required }, issues) => {
    const ids = [...criteria, ...required].map(({ id }) => id);
    const twice = ids.find((id, index) => ids.indexOf(id) < index);
    if (twice) issues.addIssue(`Two criteria have the id "${twice}". Rename one.`);
  });

export type Rubric = z.infer<typeof rubricSchema>;
export type Criterion = Rubric["criteria"][number];

const nameRule = 'Name a rubric as "id" or "id@version", or give the whole rubric.';

/** How a request or a suite says which rubric applies. */
export const rubricChoiceSchema = z.union(
  [z.string().regex(/^[a-z][a-z\d_-]{0,59}(?:@[1-9]\d{0,6})?$/, nameRule), rubricSchema],
  {
    error: ({ input, errors }) => {
      const problem = typeof input === "object" ? errors?.[1]?.[0] : undefined;
      return problem ? [problem.path.join("."), problem.message].filter(Boolean).join(": ") : nameRule;
    },
  },
);

export type RubricChoice = z.infer<typeof rubricChoiceSchema>;

/** "support@3", which names that version for good. */
export function rubricName({ id, version }: Pick<Rubric, "id" | "version">): string {
  return `${id}@${version}`;
}

export function splitRubricName(name: string): { id: string; version: number | null } {
  const [id = "", version] = name.split("@");
  return { id, version: version === undefined ? null : Number(version) };
}

/** What a version stands for: equal text means that scores compare. */
export function rubricContent({ criteria, required }: Rubric): string {
  return JSON.stringify([
    criteria.map(({ id, weight, question, anchors, cap }) => [
      id,
      weight,
      question,
      anchors ?? {},
      cap && [cap.verifier, cap.max],
    ]),
    required.map(({ id, question }) => [id, question]),
  ]);
}
