import { expect, test } from "vitest";
import { resultOf } from "./figure";
import { unfamiliar } from "./measure-sets";

test("constraints that the rules do not know are seldom passed when broken, or failed when met", async () => {
  expect((await unfamiliar()).map(resultOf)).toEqual(["met", "met"]);
});
