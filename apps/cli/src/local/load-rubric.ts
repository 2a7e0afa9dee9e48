import { InputError } from "@crosscheck/core/input-error";
import type { Rubric } from "@crosscheck/core/judge/rubric";
import { resolveRubricLocally, shippedRubrics } from "@crosscheck/core/judge/shipped-rubrics";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { inputName, readText } from "../input/read-text";

/** The value of `--rubric`: a shipped rubric's id, or a file. */
export async function loadRubric({
  rubric: choice,
  encoding,
}: {
  rubric?: string;
  encoding?: string;
}): Promise<Rubric | undefined> {
  if (choice === undefined) return undefined;
  const shipped = resolveRubricLocally(choice);
  if (shipped) return shipped;
  const text = await readText(choice, encoding).catch((error: unknown) => {
    if (!(error instanceof InputError) || /[./\\]/.test(choice)) throw error;
    throw new InputError(
      `${error.message} Give a rubric file, or one of ${Object.keys(shippedRubrics).join(", ")}.`,
    );
  });
  const { readRubric } = await import("@crosscheck/core/input/read-rubric");
  return resolveRubricLocally(readRubric(text, inputName(choice), builtInVerifiers)) ?? undefined;
}
