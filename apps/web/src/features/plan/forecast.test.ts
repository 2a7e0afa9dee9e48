import { expect, it } from "vitest";
import { forecast } from "./forecast";

const planOf = (...checkedBy) => ({
  checks: checkedBy.filter((by) => by === "code").map(() => ({ origin: "task" })),
  demands: checkedBy.map((by) => ({ text: "Nenne 5 Städte", checkedBy: by })),
});
const nobody = { judge: false, planner: false };
const judge = { judge: true, planner: true };

it.each([
  [planOf("code"), nobody, "code", "Code will run 1 check."],
  [planOf("code", "waived"), nobody, "code", "1 demand will not be checked."],
  [planOf("code", null), nobody, "unchecked", "This run cannot pass as it stands"],
  [planOf("waived"), nobody, "unchecked", "Nothing particular to this task is checked"],
  [planOf(null), { judge: false, planner: true }, "unchecked", "If it leaves one, this run cannot pass."],
  [
    { checks: [], demands: [{ text: "Make it rhyme", checkedBy: null }] },
    { judge: false, planner: true },
    "unchecked",
    "This run cannot pass as it stands",
  ],
  [planOf(null), null, "unchecked", "this case needs a judge or a planner"],
  [planOf(null), judge, "judge", "The judge will answer for 1 demand"],
  [planOf(), judge, "judge", "the judge's score alone"],
  [planOf(...Array(51).fill(null)), judge, "unchecked", "the judge takes no more"],
])("says what will come of plan %#", (plan, readers, sign, words) => {
  expect(forecast(plan, readers)).toEqual({ sign, text: expect.stringContaining(words) });
});
