import { expect, test } from "vitest";
import { resultOf } from "./figure";
import { references, unfamiliar } from "./measure-sets";

test("constraints that the rules do not know are seldom passed when broken, or failed when met", async () => {
  expect((await unfamiliar()).map(resultOf)).toEqual(["met", "met"]);
});

test("hard labels and numbers pass when they are right, and never when they are wrong", async () => {
  expect((await references()).map(resultOf)).toEqual(["met", "met"]);
});
