import type { z } from "zod";
import { InputError } from "../input-error";
import { excerpt, formatNumber } from "../text/format";

const kinds: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

const units: Record<string, string> = { string: "character", array: "item" };

/** Words the commonest problems for people. A schema's own message goes first, and Zod's covers the rest. */
function plainProblem(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type": {
      const kind = kinds[issue.expected];
      return (
        kind && (issue.input === undefined ? `It is missing, and must be ${kind}` : `It must be ${kind}`)
      );
    }
    case "invalid_value":
      return `It must be ${issue.values.length > 1 ? "one of: " : ""}${issue.values.map(String).join(", ")}`;
    case "too_small":
      return bound(issue.origin, issue.inclusive === false ? "more than" : "at least", Number(issue.minimum));
    case "too_big":
      return bound(issue.origin, issue.inclusive === false ? "less than" : "at most", Number(issue.maximum));
    default:
      return undefined;
  }
}

function bound(origin: string, side: string, limit: number): string | undefined {
  const amount = `${side} ${Number.isInteger(limit) ? formatNumber(limit) : limit}`;
  if (origin === "number" || origin === "int") return `It must be ${amount}`;
  const unit = units[origin];
  return unit && `It must have ${amount} ${unit}${limit === 1 ? "" : "s"}`;
}

const shownProblems = 3;

/** Validates outside input, or throws an `InputError` that names each faulty field after `heading`. */
export function parseInput<T>(schema: z.ZodType<T>, input: unknown, heading?: string): T {
  const result = schema.safeParse(input, { error: plainProblem });
  if (result.success) return result.data;
  const problems = result.error.issues.slice(0, shownProblems).map(({ path, message }) => {
    const field = excerpt(path.map(String).join("."), 80);
    const sentence = `${excerpt(message, 300).replace(/\.$/, "")}.`;
    const namesField = field === "" || sentence.startsWith(`The ${field} `);
    return namesField ? sentence : `${field}: ${sentence}`;
  });
  throw new InputError(heading ? `${heading}. ${problems.join(" ")}` : problems.join(" "));
}
