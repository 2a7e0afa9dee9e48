import { z } from "zod";
import { limits } from "../limits";
import { formatNumber } from "../text/format";
import { isJsonValue, valueText } from "./variables";

const kinds = "The expected answer must be text, a number, true or false, a JSON object, or a list of those.";

export const expectedSchema = z
  .union(
    [z.string(), z.number(), z.boolean(), z.record(z.string(), z.unknown()), z.array(z.unknown())],
    kinds,
  )
  .superRefine((expected, issues) => {
    if (!isJsonValue(expected)) issues.addIssue(kinds);
    else if (valueText(expected).length > limits.task)
      issues.addIssue(
        `The expected answer is longer than the limit of ${formatNumber(limits.task)} characters.`,
      );
    else if (typeof expected === "string" && expected.trim() === "")
      issues.addIssue("The expected answer is empty. Fill it in, or leave it out.");
  });

/** The right answer to a case, or a list of which any will do. */
export type Expected = z.infer<typeof expectedSchema>;

/** Each answer that will do. An empty list can only mean itself. */
export function alternativesOf(expected: Expected): unknown[] {
  return Array.isArray(expected) && expected.length > 0 ? expected : [expected];
}
