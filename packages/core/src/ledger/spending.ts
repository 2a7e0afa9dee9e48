import { z } from "zod";
import { budgetSchema } from "./budget";

/** The fields of a run's request that concern what it uses. */
export const spendingSchema = z.object({
  budget: budgetSchema
    .nullish()
    .describe(
      "The most that the run may use, over all its attempts. A call that might exceed it is not made.",
    ),
  askTokenEstimate: z
    .boolean()
    .optional()
    .describe("Asks the producer, in one more call a draft, how many tokens it used."),
});

export const runSpendingSchema = spendingSchema.extend({
  /** The given output's usage is in the ledger under another run. */
  usageBooked: z.literal(true).optional(),
});

export type Spending = z.infer<typeof runSpendingSchema>;

/** For a run over an output whose tokens another run has booked, so that they are not booked again. */
export function alreadyBooked<Spec extends { spending?: Spending }>(spec: Spec): Spec {
  return { ...spec, spending: { ...spec.spending, usageBooked: true } };
}
