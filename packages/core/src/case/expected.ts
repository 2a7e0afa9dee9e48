import { z } from "zod";
import { limits } from "../limits";
import { parsed } from "../parse/loose-json";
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

/** From a cell or a form, where `["USA", "United States"]` is a list. Other JSON stays text, and is compared by value. */
export function expectedOfText(written: string): Expected | undefined {
  const text = written.trim();
  if (!text.startsWith("[")) return text || undefined;
  return z.array(z.string()).min(1).safeParse(parsed(text)).data ?? text;
}

export function textOfExpected(expected: Expected | null | undefined): string {
  return valueText(Array.isArray(expected) ? expected.map(valueText) : expected);
}
