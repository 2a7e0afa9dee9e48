import { InputError } from "@crosscheck/core/input-error";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import type { Transaction } from "@crosscheck/db/database";
import type { AttemptKey } from "../platform/queue";
import { loadPlan } from "../runs/load-plan";

/** Refuses to blame a verifier or a criterion that the attempt did not have. */
export async function requireBlamable(
  db: Transaction,
  spec: RunSpec,
  attempt: AttemptKey,
  wrong: string,
): Promise<void> {
  const { rubric, judge } = spec;
  const { checks } = await loadPlan(db, spec, attempt);
  const criteria =
    judge === null ? [] : [...rubric.criteria, ...rubric.required].map(({ id }) => `criterion:${id}`);
  const choices = [
    ...new Set(checks.map(({ verifier }) => `verifier:${verifier}`)),
    ...criteria,
    "unchecked",
  ];
  if (!choices.includes(wrong))
    throw new InputError(`This run has no ${wrong}. Name one of: ${choices.join(", ")}.`);
}
