import { expect, test } from "vitest";
import { makePlan } from "../../planner/make-plan";
import { findingOf } from "../../testing/try-verifier";
import { builtInVerifiers } from "../built-in-verifiers";

test("leaves its question to a judge", async () => {
  const ask = { question: "Is it polite?", reference: "Good morning" };
  expect(await findingOf("question", ask, "Hi")).toMatchObject({ status: "inconclusive", ask });
});

test("a case's questions are checks, and hidden unless told", () => {
  const questions = ["Is it polite?", { question: "Is it short?", tell: true }];
  const { checks } = makePlan({ task: "Greet me.", questions }, builtInVerifiers);
  expect(checks.filter(({ origin }) => origin === "user").map(({ asked, test }) => [asked, test])).toEqual([
    ["Is it polite?", true],
    ["Is it short?", undefined],
  ]);
});
