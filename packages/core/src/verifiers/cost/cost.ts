import Big from "big.js";
import { z } from "zod";
import type { Verifier } from "../verifier";

const options = z.strictObject({
  maxUsd: z.number().min(0).meta({ title: "Most dollars", description: "Judging is left out." }),
});

const dollars = (amount: number | string): string => `$${new Big(amount).toFixed()}`;

export const cost: Verifier<z.output<typeof options>> = {
  id: "cost",
  title: "Cost",
  summary: "Limits what the producer's calls for a draft cost.",
  options,
  withoutDeliverable: true,
  describe: ({ maxUsd }) => `a reply for at most ${dollars(maxUsd)}`,
  describeNot: ({ maxUsd }) => `a reply for over ${dollars(maxUsd)}`,
  verify({ costUsd = null }, given) {
    if (costUsd === null) {
      const message = "What the reply cost is unknown: its model has no price, or no usage was reported";
      return { findings: [{ status: "inconclusive", message }] };
    }
    const measured = `a reply for ${dollars(costUsd)}`;
    const message = `Asked for ${cost.describe(given)}, gave ${measured}`;
    const status = new Big(costUsd).lte(given.maxUsd) ? "passed" : "failed";
    return { findings: [{ status, expected: given.maxUsd, observed: costUsd, measured, message }] };
  },
};
