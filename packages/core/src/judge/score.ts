import { z } from "zod";
import { evidenceSchema } from "../case/quote-evidence";
import { excerpt } from "../text/format";

const voteSchema = z.object({
  judge: z.string().describe('A model, or the judges of a panel joined by " + ".'),
  rubric: z.object({ id: z.string(), version: z.int() }),
  composite: z.number().describe("The weighted mean of the criteria, computed by code."),
  criteria: z.array(
    evidenceSchema.extend({
      id: z.string(),
      weight: z.number(),
      score: z.number().describe("0 to 10, after any cap. A panel's is the mean of its votes."),
      given: z.number().describe("What the judge gave. Above `score` when a failed finding capped it."),
      reason: z.string(),
    }),
  ),
  required: z
    .array(evidenceSchema.extend({ id: z.string(), met: z.boolean(), reason: z.string() }))
    .describe("The rubric's yes/no criteria."),
  demands: z
    .array(
      evidenceSchema.extend({
        demand: z.int().describe("Index among the run's demands."),
        text: z.string(),
        met: z.boolean(),
        reason: z.string(),
      }),
    )
    .optional()
    .describe("The answers on demands that code could not measure."),
});

export const scoreSchema = voteSchema.extend({
  votes: z.array(voteSchema).optional().describe("For a panel, the score of each judge whose vote counts."),
});

export type Score = z.infer<typeof scoreSchema>;

export interface PassMark {
  threshold: number;
  criterionFloor: number;
}

/** A demand's name in the judge's request and reply. No criterion's id has a space. */
export function demandKey(index: number): string {
  return `demand ${index + 1}`;
}

/** Rounding removes the binary error that would put a row of eights just below 8. */
export function roundScore(value: number): number {
  return Math.round(value * 100) / 100;
}

/** Why a score is not a pass, or null when it is one. A panel's is a pass only when every vote is. */
export function shortfall(score: Score, mark: PassMark): string | null {
  if (score.votes) return panelShortfall(score, score.votes, mark);
  const broken = score.demands?.find(({ met }) => !met);
  if (broken) return `The judge found "${excerpt(broken.text, 120)}" not met`;
  const unmet = score.required.find(({ met }) => !met);
  if (unmet) return `Scored ${score.composite} of 10, but the required criterion ${unmet.id} is not met`;
  if (score.composite < mark.threshold)
    return `Scored ${score.composite} of 10, below the threshold of ${mark.threshold}`;
  const weakest = score.criteria.reduce((low, criterion) => (criterion.score < low.score ? criterion : low));
  if (weakest.score >= mark.criterionFloor) return null;
  return `Scored ${score.composite} of 10, but ${weakest.id} is ${weakest.score} and every criterion needs ${mark.criterionFloor}`;
}

function panelShortfall(score: Score, votes: Score[], mark: PassMark): string | null {
  const against = votes.filter((vote) => shortfall(vote, mark) !== null);
  if (against.length === 0) return null;
  const name = (side: Score[]): string =>
    side.map(({ judge, composite }) => `${judge} (${composite})`).join(", ");
  if (against.length < votes.length)
    return `The judges disagree: passed by ${name(votes.filter((vote) => !against.includes(vote)))}, failed by ${name(against)}`;
  return (
    shortfall({ ...score, votes: undefined }, mark) ??
    `Scored ${score.composite} of 10, but each judge found a criterion below ${mark.criterionFloor} or scored it below ${mark.threshold}`
  );
}

/** What the judging alone makes of a draft. A panel that is split leaves it to a person. */
export function judgedAs(score: Score, mark: PassMark): "passed" | "failed" | "inconclusive" {
  const passes = (score.votes ?? [score]).map((vote) => shortfall(vote, mark) === null);
  if (!passes.includes(false)) return "passed";
  return passes.includes(true) ? "inconclusive" : "failed";
}
