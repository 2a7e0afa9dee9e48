import { z } from "zod";
import { onlyFromFile } from "../check-subject";
import type { Verifier } from "../verifier";

const options = z.strictObject({
  what: z.string().min(1).max(200).meta({ title: "What", description: "The check that this stands for." }),
});

export const elsewhere: Verifier<z.output<typeof options>> = {
  id: "elsewhere",
  title: "Code in a file",
  summary: "Stands for a check whose code stayed in the suite's file. It is always inconclusive.",
  options,
  unlisted: true,
  withoutDeliverable: true,
  describe: ({ what }) => what,
  verify: (_, { what }) => ({
    findings: [{ status: "inconclusive", message: `Could not make ${what}: it ${onlyFromFile}` }],
  }),
};

/** What the stand-ins among a case's checks stand for. */
export function stoodInFor(checks: { verifier: string; options?: Record<string, unknown> }[]): string[] {
  return checks.flatMap((check) => (check.verifier === elsewhere.id ? String(check.options?.what) : []));
}
