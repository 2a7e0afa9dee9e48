import type { Case } from "@crosscheck/core/case/case";
import { placesOf } from "@crosscheck/core/planner/find-quote";

/** What the plan editor changes: the case's own fields, as they are sent. */
export type PlanEdits = Pick<
  Case,
  "checks" | "questions" | "useRubric" | "waive" | "readDemands" | "type" | "passAt"
>;

type Texts = Pick<Case, "task" | "system">;

export const noEdits: PlanEdits = {
  checks: null,
  questions: null,
  useRubric: null,
  waive: null,
  readDemands: null,
  type: null,
  passAt: null,
};

export function countEdits({
  checks,
  questions,
  useRubric,
  waive,
  readDemands,
  type,
  passAt,
}: PlanEdits): number {
  return (
    (checks?.length ?? 0) +
    (questions?.length ?? 0) +
    Number(typeof useRubric === "boolean") +
    (waive?.length ?? 0) +
    Number(typeof readDemands === "boolean") +
    Number(Boolean(type)) +
    Number(passAt !== null && passAt !== undefined)
  );
}

/** The edits without those whose words have just left the task or the system prompt. */
export function editsLeft(edits: PlanEdits, before: Texts, after: Texts): PlanEdits {
  const stands = (quote: string | undefined): boolean =>
    !quote || placesOf(after, quote).length > 0 || placesOf(before, quote).length === 0;
  return {
    ...edits,
    checks: edits.checks?.filter(({ demand }) => stands(demand)),
    waive: edits.waive?.filter(stands),
  };
}

/** Two tasks often open and close alike, but seldom for longer than this. */
const sharedByChance = 20;

/** Whether one change cleared the task or put another in its place. */
export function isAnotherTask(before: string, after: string): boolean {
  if (before.trim() === "") return false;
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  return after.trim() === "" || start + end < Math.min(before.length / 2, sharedByChance);
}

/** A question that was added and never typed is none. */
export function withoutBlankQuestions(questions: PlanEdits["questions"]): PlanEdits["questions"] {
  const typed = questions?.flatMap((given): NonNullable<PlanEdits["questions"]> => {
    if (typeof given === "string") return given.trim() === "" ? [] : [given];
    const sources = given.sources?.filter((source) => source !== "");
    return [
      given.sources?.includes("") ? { ...given, sources: sources?.length ? sources : undefined } : given,
    ];
  });
  return typed?.length === 0 ? null : (typed ?? questions);
}
