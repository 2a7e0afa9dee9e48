import { z } from "zod";
import { formatNumber } from "../../text/format";
import type { Verifier } from "../verifier";

const options = z.strictObject({
  maxMs: z.number().min(0).meta({ title: "Most milliseconds", description: "Time in a queue is left out." }),
});

export const latency: Verifier<z.output<typeof options>> = {
  id: "latency",
  title: "Latency",
  summary: "Limits the time that the producer's calls for a draft took.",
  options,
  withoutDeliverable: true,
  describe: ({ maxMs }) => `a reply within ${formatNumber(maxMs)} ms`,
  describeNot: ({ maxMs }) => `a reply that takes over ${formatNumber(maxMs)} ms`,
  verify({ durationMs = null }, given) {
    const asked = `Asked for ${latency.describe(given)}`;
    if (durationMs === null)
      return { findings: [{ status: "inconclusive", message: "How long the reply took is unknown" }] };
    const measured = `a reply in ${formatNumber(durationMs)} ms`;
    const found = {
      expected: given.maxMs,
      observed: durationMs,
      measured,
      message: `${asked}, gave ${measured}`,
    };
    return { findings: [{ ...found, status: durationMs <= given.maxMs ? "passed" : "failed" }] };
  },
};
