import type { z } from "zod";
import { InputError } from "../input-error";
import { excerpt } from "../text/format";
import { plainProblem } from "./plain-problem";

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
