import { makePlan } from "@crosscheck/core/planner/make-plan";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { expect, it } from "vitest";
import { taskOf } from "./workload";

it.each([0, 1, 12, 9999])(
  "leaves a planner nothing to read in task %i, so a run makes two calls",
  (number) => {
    expect(
      makePlan({ task: taskOf(number) }, builtInVerifiers).demands.map(({ checkedBy }) => checkedBy),
    ).toEqual(["code"]);
  },
);
