import { ownChecks, type Plan } from "@crosscheck/core/case/plan";
import { demandsOf } from "@crosscheck/core/judge/coverage";
import { plannableDemands } from "@crosscheck/core/planner/open-clauses";
import { plural } from "@crosscheck/core/text/format";
import { isQuestion } from "@crosscheck/core/verifiers/question/question";
import type { Coverage } from "./plan-labels";

/** The models that a run will have. Null for a saved case, whose batches choose theirs. */
export type Readers = { judge: boolean; planner: boolean } | null;

export interface Forecast {
  sign: Coverage;
  text: string;
}

/** What will come of a plan, in a sentence or two. */
export function forecast(plan: Plan, readers: Readers): Forecast {
  const demands = demandsOf(plan, readers?.judge ?? false);
  const count = (by: Coverage | null): number => demands.filter(({ checkedBy }) => checkedBy === by).length;
  const unchecked = (text: string): Forecast => ({ sign: "unchecked", text });

  const open = count(null);
  const plannable = plannableDemands(plan).length;
  if (open > 0) {
    const [those, it] = [plural(open, "demand"), open === 1 ? "it" : "them"];
    if (!readers)
      return unchecked(
        `Nothing checks ${those}, so this case needs a judge${plannable === open ? " or a planner" : ""} to pass. Or add a check, or waive ${it}.`,
      );
    if (readers.planner && !readers.judge && plannable === open)
      return unchecked(
        `The planner will try to make checks for ${those}. If it leaves one, this run cannot pass.`,
      );
    const remedy = readers.judge
      ? `Add a check or waive ${it}: the judge takes no more`
      : `Add a check, waive ${it} or pick a judge`;
    return unchecked(`This run cannot pass as it stands: nothing checks ${those}. ${remedy}.`);
  }

  const questions = ownChecks(plan).filter(isQuestion).length;
  if (questions > 0 && readers && !readers.judge)
    return unchecked(
      `This run cannot pass as it stands: nothing answers ${plural(questions, "question")}. Pick a judge.`,
    );
  const checks = ownChecks(plan).length - questions;
  if (checks + questions === 0 && plan.useRubric === false)
    return unchecked("Nothing particular to this task is checked or scored. Add a check or a question.");
  if (checks + questions === 0 && !readers?.judge)
    return unchecked(
      `Nothing particular to this task is checked, so it cannot pass unless the answer makes a claim that outside evidence backs. Add a check or ${readers ? "pick" : "run it with"} a judge.`,
    );
  const judged = count("judge");
  const sentences = [
    plan.readDemands === false && "The task's demands are not read.",
    checks > 0 && `Code will run ${plural(checks, "check")}.`,
    judged > 0 &&
      `The judge will answer for ${plural(judged, "demand")}${plannable > 0 ? ", less any that the planner makes a check for" : ""}.`,
    questions > 0 && `${readers ? "The" : "A"} judge will answer ${plural(questions, "question")}.`,
    checks + judged + questions === 0 && "A pass will rest on the judge's score alone.",
    count("waived") > 0 && `${plural(count("waived"), "demand")} will not be checked.`,
  ];
  return {
    sign: judged + questions > 0 || checks === 0 ? "judge" : "code",
    text: sentences.filter(Boolean).join(" "),
  };
}
