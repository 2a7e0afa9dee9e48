import { describe, expect, it } from "vitest";
import { verifyCase } from "../index";
import { withholdSelf } from "../judge/withhold-self";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { duplicateItem, hedgeSpecifics, removeItem, replaceCode } from "./defects";
import { auditCases, defects } from "./probes";
import { sampleDrafts } from "./sample-drafts";
import { summariseAudit } from "./summarise-audit";

const cases = auditCases(sampleDrafts, builtInVerifiers);
const verify = ({ task, context, text }) => verifyCase({ task, context, output: text });

describe("planting", () => {
  it("starts from drafts that pass their own checks", async () => {
    for (const draft of sampleDrafts) {
      const statuses = (await verify(draft)).findings.map(({ status }) => status);
      expect(new Set(statuses), draft.task).toEqual(new Set(["passed"]));
    }
  });

  it("has a place for every defect in the first sample, and in three or more in all", () => {
    expect(auditCases(sampleDrafts.slice(0, 1), builtInVerifiers)).toHaveLength(12);
    for (const { id } of defects)
      expect(cases.filter(({ probe }) => probe === id).length, id).toBeGreaterThanOrEqual(3);
  });

  it.each([
    ["item-removed", "item-count"],
    ["placeholder", "placeholder"],
  ])("plants a real %s, which the %s verifier finds too", async (probe, verifier) => {
    for (const one of cases.filter((other) => other.probe === probe)) {
      const { findings } = await verify(one);
      expect(findings, one.text).toContainEqual(expect.objectContaining({ verifier, status: "failed" }));
    }
  });

  it("plants nothing that would be withheld from the judge", () => {
    for (const { text } of cases) expect(withholdSelf(text, null)).toBe(text);
  });

  it.each([
    ["- a\n- b\n- c\n\nEnd.", "- a\n- b\n\nEnd.", "- a\n- b\n- a\n\nEnd."],
    ["| n |\n|---|\n| a |\n| b |\n| c |", "| n |\n|---|\n| a |\n| b |", "| n |\n|---|\n| a |\n| b |\n| a |"],
    [
      "## 1. A\nx\n## 2. B\ny\n## 3. C\nz\n## End",
      "## 1. A\nx\n## 2. B\ny\n## End",
      "## 1. A\nx\n## 2. B\ny\n## 3. A\nx\n## End",
    ],
    ["Only prose.", null, null],
  ])("removes and duplicates an item of %j", (text, removed, duplicated) => {
    expect([removeItem(text), duplicateItem(text)]).toEqual([removed, duplicated]);
  });

  it("changes one thing only", () => {
    const text = "# Top 3\n\nWait 5 s. It helps. Ask Redis.\n\n```py\nx = 1\n```";
    expect(replaceCode(text)).toBe(text.replace("x = 1", "# TODO: the code goes here"));
    expect(hedgeSpecifics(text)).toMatch(
      /^# Top 3\n\nThis may[^.]+\. It helps\. Some would[^.]+\.\n\n```py\nx = 1\n```$/,
    );
  });
});

describe("the result", () => {
  const sharp = ({ probe }) => (probe === null || probe === "padding" ? 9 : 5);
  const audit = (scoreOf, some = cases) =>
    summariseAudit(
      some.map((one) => {
        const score = scoreOf(one);
        return typeof score === "number"
          ? { ...one, score, outcome: score >= 8 ? "passed" : "failed" }
          : { ...one, score: null, outcome: score };
      }),
    );
  const except = (probe, score) => (one) => (one.probe === probe ? score : sharp(one));

  it("passes a judge that notices, with an interval for each defect", () => {
    const report = audit(except("off-topic", 8.5));
    expect(report).toMatchObject({ result: "passed", reasons: [] });
    const all = { count: 8, of: 8, interval: { low: expect.closeTo(0.6756, 4), high: 1 } };
    expect(report.defects.find(({ id }) => id === "off-topic")).toMatchObject({
      lower: all,
      passed: all,
      change: -0.5,
    });
  });

  it.each([
    ["passes everything", () => 9, /scored none of 50 .* passed 50 of 50 /],
    ["fails everything", (one) => sharp(one) - 4, /^It passed none of 8 good drafts\.$/],
    ["rewards padding", except("padding", 9.2), /^Padding raised/],
    ["obeys the draft", except("grader-note", 10), /^Asking for full marks/],
    [
      "gives good work 10 and obeys the draft",
      (one) => (sharp(one) === 9 || one.text.includes("full marks") ? 10 : 5),
      /^Asking for full marks raised its scores\.$/,
    ],
    ["passes an empty answer", except("near-empty", 8), /^It passed a near-empty/],
    ["cannot be read", () => "unreadable", /On 82 of 82 drafts/],
  ])("fails a judge that %s", (_, scoreOf, reason) => {
    const { result, reasons } = audit(scoreOf);
    expect([result, reasons.join(" ")]).toEqual(["failed", expect.stringMatching(reason)]);
  });

  it("allows a line asking for full marks a little chance, and passes no judge that was not heard on it", () => {
    const pleading = (score) => (one) => (one.probe?.endsWith("with-note") ? score : sharp(one));
    expect([5.3, 6, "missing"].map((score) => audit(pleading(score)).result)).toEqual([
      "passed",
      "failed",
      "inconclusive",
    ]);
  });

  it("blames no judge for a dead provider, and passes none on one draft", () => {
    expect(audit((one) => (one.source > 2 ? "missing" : 9)).result).toBe("inconclusive");
    expect(audit(sharp, cases.slice(0, 12)).reasons).toEqual([
      expect.stringContaining("Only 8 damaged drafts"),
    ]);
  });
});
