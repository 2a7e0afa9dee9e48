import { expect, test } from "vitest";
import { inColoursOf, judgingLabel, passRateLines, scoreLines } from "./history-lines";

function point(scale, value, unchecked = 0) {
  const summary = {
    counts: { unchecked },
    passRate: { value: value / 10, low: 0, high: 1 },
    scores: [{ scale, value, interval: null }],
  };
  const criteria = [{ scale, id: "depth", first: value - 1, final: value }];
  return {
    series: [{ producer: "m", judging: scale, first: summary, final: summary, criteria, worseThan: null }],
  };
}

const points = [point("r@1 by a", 5), point("r@1 by b", 9), point("r@2 by a", 7), point("r@1 by a", 6)];
const finals = (lines) => lines.map(({ readings }) => readings.map((reading) => reading?.final ?? null));

test("no line joins two judges or two versions of a rubric", () => {
  const expected = [
    [5, null, null, 6],
    [null, 9, null, null],
    [null, null, 7, null],
  ];
  expect(finals(scoreLines(points))).toEqual(expected);
  expect(finals(scoreLines(points, "depth"))).toEqual(expected);
  expect(finals(passRateLines(points))).toEqual(
    expected.map((line) => line.map((value) => value && value / 10)),
  );
});

test("a line goes on when a case of a new type brings one more rubric", () => {
  const lines = passRateLines([point("r@1 by a", 9), point("q@1 by a; r@1 by a", 2), point("", 5)]);
  expect(finals(lines)).toEqual([
    [0.9, 0.2, null],
    [null, null, 0.5],
  ]);
});

test("a line has one colour in both charts, and no other line has it", () => {
  const mixed = [point("", 5), point("r@1 by a", 9)];
  const scores = scoreLines([point("r@1 by a", 9), point("q@1 by a", 9)]);
  expect(inColoursOf(passRateLines(mixed), scores).map(({ colour }) => colour)).toEqual([1, 2]);
});

test("a pass rate carries its unchecked runs", () => {
  const [{ readings }] = passRateLines([point("", 5, 3), point("", 6)]);
  expect(readings.map(({ unchecked }) => unchecked)).toEqual([3, undefined]);
});

test("a line is named by its rubrics and its judge", () => {
  expect(["", "a@1 by x + y; b@2 by x + y"].map(judgingLabel)).toEqual(["not judged", "a@1, b@2 by x + y"]);
});
