import { z } from "zod";
import { InputError } from "../input-error";
import { readGivenUsage } from "./read-given-usage";

const mostCharacters = 10_000;

/** Kept as it was given, so that the ledger can show it beside what was read from it. */
export const givenUsageSchema: z.ZodType<Record<string, unknown>> = z
  .record(z.string(), z.unknown())
  .superRefine((usage, issues) => {
    if (JSON.stringify(usage).length > mostCharacters)
      return issues.addIssue(
        "It is too long to be a usage object. Give that alone, without the rest of the reply.",
      );
    try {
      readGivenUsage(usage);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      issues.addIssue(error.message);
    }
  });
