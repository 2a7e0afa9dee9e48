import { parseXml } from "@rgrove/parse-xml";
import MarkdownIt from "markdown-it";
import { expect, it } from "vitest";
import { gate } from "./gate";
import { junitReport } from "./junit-report";
import { markdownReport } from "./markdown-report";
import { suiteReport } from "./suite-report";
import { terminalReport } from "./terminal-report";

function reportOf(verdicts, { text = "", baseline = null } = {}) {
  const runs = verdicts.map((verdict, index) => ({
    calls: [],
    result: {
      ...{
        caseId: `c${index}${text}`,
        producer: "ollama/a",
        variant: null,
        repeat: 1,
        verdict: verdict === "unchecked" ? "inconclusive" : verdict,
        cancelled: verdict === null,
      },
      ...{
        score: null,
        scale: null,
        reason: `Why${text}`,
        cause: verdict === "unchecked" ? verdict : null,
        problems: [text],
        durationMs: 1500,
        url: null,
      },
    },
  }));
  return suiteReport({ suite: `Suite${text}`, url: null, git: null }, runs, baseline);
}

const many = (counts) => Object.entries(counts).flatMap(([verdict, n]) => Array(n).fill(verdict));

it.each([
  [{ passed: 9, failed: 1 }, undefined, 1],
  [{ passed: 9, inconclusive: 1 }, undefined, 3],
  [{ passed: 9, failed: 1 }, 0.9, 0],
  [{ passed: 7, failed: 93 }, 0.07, 0],
  [{ passed: 9, inconclusive: 1 }, 0.9, 0],
  [{ passed: 8, failed: 2 }, 0.9, 1],
  [{ passed: 8, failed: 1, inconclusive: 1 }, 0.9, 3],
  [{ passed: 7, failed: 2, inconclusive: 1 }, 0.9, 1],
])("gates %j at %s with exit code %i", (counts, minimum, code) => {
  expect(gate(reportOf(many(counts)), minimum).exitCode).toBe(code);
});

it("does not pass a baseline that shares no case, and lets one unclear loss through", () => {
  const baseline = reportOf(many({ passed: 10 })).results;
  expect(gate(reportOf(["passed"], { text: "new", baseline }), 0).exitCode).toBe(3);
  expect(gate(reportOf(many({ passed: 9, failed: 1 }), { baseline }), 0).exitCode).toBe(0);
});

it("does not pass a baseline with which most cases do not pair", () => {
  const baseline = reportOf(many({ passed: 2 })).results;
  expect(gate(reportOf(many({ passed: 20 }), { baseline }), undefined)).toEqual({
    exitCode: 3,
    reasons: ["ollama/a: only 2 of 20 cases can be compared with the baseline."],
  });
  expect(gate(reportOf(many({ passed: 4 }), { baseline }), undefined).exitCode).toBe(0);
});

it("does not pass an outage for no difference", () => {
  const baseline = reportOf(many({ passed: 20 })).results;
  expect(gate(reportOf(many({ passed: 1, inconclusive: 19 }), { baseline }), 0).exitCode).toBe(3);
  expect(gate(reportOf(many({ passed: 19, inconclusive: 1 }), { baseline }), 0).exitCode).toBe(0);
});

it.each([
  [{ passed: 9, unchecked: 1 }, undefined, null, [3, 0]],
  [{ passed: 8, unchecked: 1, failed: 1 }, undefined, null, [1, 1]],
  [{ passed: 8, unchecked: 1, inconclusive: 1 }, undefined, null, [3, 3]],
  [{ passed: 9, unchecked: 1 }, 0.9, null, [0, 0]],
  [{ passed: 8, unchecked: 2 }, 0.9, null, [3, 3]],
  [{ passed: 7, failed: 2, unchecked: 1 }, 0.9, null, [1, 1]],
  [{ unchecked: 20 }, undefined, { passed: 20 }, [3, 3]],
  [{ passed: 1, unchecked: 19 }, undefined, { passed: 20 }, [3, 3]],
  [{ passed: 1, unchecked: 19 }, 0, { passed: 20 }, [3, 3]],
  [{ passed: 19, unchecked: 1 }, undefined, { passed: 20 }, [3, 0]],
])(
  "gates %j at %s against %j with %j, without and with --allow-unchecked",
  (counts, minimum, before, codes) => {
    const report = reportOf(many(counts), { baseline: before && reportOf(many(before)).results });
    expect(
      [false, true].map((allowed) => gate(report, minimum, { allowUnchecked: allowed }).exitCode),
    ).toEqual(codes);
  },
);

it("shows unchecked runs apart in every report", () => {
  const report = reportOf(many({ unchecked: 120, passed: 1, inconclusive: 2, failed: 1 }));
  const decision = gate(report, 0.9);
  expect(report.counts).toMatchObject({ unchecked: 120, inconclusive: 2 });
  expect(decision.reasons[0]).toContain("122 runs with no pass or fail, 120 of them unchecked");
  expect(terminalReport(report, decision)).toMatch(
    /1 passed, 1 failed, 120 unchecked, 2 inconclusive\n +Pass rate \(95%\) +0.8%/,
  );
  const markdown = markdownReport(report, decision);
  expect(markdown).toContain("| ollama/a | 1 | 1 | 120 | 2 |");
  expect([/\| failed \|/g, /\| unchecked \|/g].map((row) => markdown.match(row).length)).toEqual([1, 97]);
  const { root } = parseXml(junitReport(report));
  expect(root.attributes).toMatchObject({ failures: "1", errors: "2", skipped: "120" });
  expect(root.children[1].children[3].children[0]).toMatchObject({
    name: "skipped",
    attributes: { type: "unchecked", message: "Unchecked: Why" },
  });
});

it("writes JUnit that parses, whatever the text", () => {
  const report = reportOf(["passed", "failed", "inconclusive", null], {
    text: '<a b="&">]]>\0\u001B\uD800é',
  });
  const { root } = parseXml(junitReport(report));
  expect(root.attributes).toMatchObject({
    tests: "4",
    failures: "1",
    errors: "1",
    skipped: "1",
    time: "6.000",
  });
  const cases = root.children[1].children.filter(({ name }) => name === "testcase");
  expect(cases.map(({ children }) => children[0].name)).toEqual([
    "system-out",
    "failure",
    "error",
    "skipped",
  ]);
  expect(cases[1].children[0].attributes.message).toBe('Why<a b="&">]]>\uFFFD\uFFFD\uFFFDé');
});

it("keeps a model's words as text in Markdown, and the report short", () => {
  const report = reportOf(many({ failed: 300 }), { text: "|<img src=x> [a](b) https://e.example @all\n# x" });
  const markdown = markdownReport(report, gate(report, 0.5));
  const html = new MarkdownIt({ html: true, linkify: true }).render(markdown);
  expect(html).not.toMatch(/<img|<a href="(?:b|https)|<h1|@all/);
  expect(html.match(/<td>failed<\/td>/g)).toHaveLength(100);
  expect(markdown).toContain("200 more did not pass");
});

it.each([
  [["passed", "passed", "passed", "failed"], 1],
  [["passed", "passed", "passed", "inconclusive"], 3],
  [["passed", "passed", "passed", "passed"], 0],
])("counts two cases with the repeats %j by their worst", (verdicts, code) => {
  const report = reportOf(verdicts);
  for (const [index, result] of report.results.entries()) result.caseId = `c${index >> 1}`;
  expect([false, true].map((allRepeats) => gate(report, 0.75, { allRepeats }).exitCode)).toEqual([0, code]);
});
