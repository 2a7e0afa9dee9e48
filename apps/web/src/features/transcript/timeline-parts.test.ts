import { expect, test } from "vitest";
import { hasTimeline, timelineParts } from "./timeline-parts";

test("a prompt and one reply have no timeline", () => {
  const said = (role) => ({ type: "message", role, text: "Hi" });
  const tool = { type: "tool", name: "ls", arguments: {}, result: null };
  const transcripts = [
    null,
    [],
    ["system", "user", "user", "assistant"].map(said),
    [tool],
    ["assistant", "user", "assistant"].map(said),
  ];
  expect(transcripts.map(hasTimeline)).toEqual([false, false, false, true, true]);
});

test("keeps every step, and folds all but the ends and what is cited", () => {
  const steps = (parts) =>
    parts.flatMap(({ from, to }) => Array.from({ length: to - from }, (_, at) => from + at));
  const parts = timelineParts(1000, [500]);
  expect(steps(parts)).toEqual([...Array(1000).keys()]);
  expect(steps(parts.filter(({ isFolded }) => !isFolded))).toEqual([
    0, 1, 499, 500, 501, 990, 991, 992, 993, 994, 995, 996, 997, 998, 999,
  ]);
  expect(timelineParts(20, []).some(({ isFolded }) => isFolded)).toBe(false);
});
