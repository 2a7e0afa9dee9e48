import { allMatches } from "../../../text/all-matches";

/** What a test runner says of its own run. */
export interface TestSummary {
  passed: number;
  failed: number;
  skipped: number;
  /** Every number that may fairly be given as that of the passing tests. Empty where the runner counts none. */
  counts: number[];
  /** Whether any line reads as a summary. */
  found: boolean;
  /** The first line that tells of a failure without counting it. */
  failure: string | null;
  ranNone: boolean;
}

const numberFirst = [
  /^[= ]*\d+ (?:passed|failed|errors?|skipped|deselected|xfailed|xpassed|passing|failing|pending|pass|fail|skip)(?:$|,| in | \(| =)/, // pytest, Mocha, Playwright, Bun
  /^Tests:? +\d+ [a-z]/, // Jest, Vitest, Pest
  /^test result: |^Summary \[|^(?:ok|FAILED) \| /, // Cargo, nextest, Deno
  /^(?:\d+ doctests?, )?\d+ (?:examples?|runs?|tests?|specs?)(?: completed)?, \d+ /, // RSpec, Minitest, ExUnit, Jasmine, Gradle
  /^Ran \d+ tests? (?:in|containing) |^\d+ failures, \d+ errors|^OK \(\d+ tests?|^Executed \d+ tests?/, // unittest, PHPUnit, XCTest
  /^=* ?tests finished: |^(?:All )?\d+ tests? (?:passed|failed)|^\d+ success\w* \/ /i, // SymPy, home-made runners
];
const labelFirst = [
  /^(?:\[\w+\] )?Tests run: \d+(?!.*Time elapsed)/, // Maven
  /^(?:Passed|Failed)! +- |^Tests: \d+, |\bTests: succeeded/, // dotnet, PHPUnit, sbt
  /^(?:OK|FAILED) \([a-z ]+=/, // unittest
  /^\[ FAIL \d+ \| /, // testthat
  /^[#ℹ] (?:pass|fail|skipped) \d+$/, // node --test, TAP
  /^\{.*"(?:passed|failed)": ?\d|^"(?:passed|failed|skipped)": ?\d/, // a tool that answers in JSON
];
const labels =
  "passed|passing|pass|succeeded|success(?:es)?|failed|failing|failures?|fail|errors?|exceptions?|skipped|skips?|ignored|pending|tests run|tests?|examples?|runs?|specs?";
const numberThenLabel = new RegExp(
  String.raw`\b(?<count>\d+) (?:tests? (?=passed|failed))?(?<label>${labels})\b`,
  "gi",
);
const labelThenNumber = new RegExp(
  String.raw`(?<!expected )\b(?<label>${labels})"?[:= ] *(?<count>\d+)`,
  "gi",
);

const passMark =
  /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?!.*no tests to run)|^(?:PASS|OK)\b|BUILD SUCCESS|^100% tests passed|^\[ +PASSED +\]|All tests passed|^Fail: +0$/;
const failMarks = [
  /^(?:--- )?FAIL(?:ED|URES)?\b|^not ok \d|^\[ +FAILED +\]|^ERROR(?::| \S+\.py)/, // Go, pytest, TAP, GoogleTest
  /BUILD FAIL|\*\* TEST FAILED|The following tests FAILED|Some tests failed|^Test (?:Suites:|Files) +\d+ failed/, // Maven, Xcode, CTest, Dart, Jest
  /^[\w.-]+: FAIL\b|^Fail: +[1-9]/, // tox, Meson
  /^npm (?:ERR!|error)|ELIFECYCLE|^make.*\*\*\*|^error(?:\[E\d+\]|: could not compile)|command not found|No module named/, // it never started
  /^Traceback \(most|^\w*(?:Assertion|Import|Syntax|ModuleNotFound)Error\b|^panic: |^(?:Command )?[Tt]imed out/,
];
const noTests =
  /no tests? (?:ran|found|to run|were found|executed|files)|collected 0 items|^no tests$|:test NO-SOURCE|^Ran 0 tests|^running 0 tests|^0 (?:passing|examples|tests)|Tests run: 0,|^[#ℹ] tests 0/i;
/** Most lines of a long run, whose names of tests may hold any word. */
const onePass = /^\s*[✓✔√] (?!\d|All )/;
const mayTell =
  /pass|fail|test|ok|err|skip|pending|example|spec|run|success|panic|found|\*\*\*|traceback|module|timed/i;

export function readTestSummary(output: string): TestSummary {
  const sums = { passed: 0, failed: 0, skipped: 0, total: 0 };
  const counts: number[] = [];
  let [passes, none, failure] = [false, false, null as string | null];
  for (const raw of output.split("\n")) {
    if (onePass.test(raw) || !mayTell.test(raw)) continue;
    // Turborepo and Compose put the package's name before each line.
    const line = raw
      .slice(0, 300)
      .trim()
      .replace(/^[@\w/-]+:test\S*: +|^[\w-]+ +\| (?!\d+ passed \|)/, "");
    const matches = (pattern: RegExp): boolean => pattern.test(line);
    const pairs = numberFirst.some(matches)
      ? numberThenLabel
      : labelFirst.some(matches)
        ? labelThenNumber
        : null;
    for (const { groups } of pairs ? allMatches(line, pairs) : []) {
      const sum = sumOf(groups?.label?.toLowerCase() ?? "");
      sums[sum] += Number(groups?.count);
      if (sum === "passed") counts.push(Number(groups?.count));
    }
    passes ||= passMark.test(line);
    none ||= noTests.test(line);
    if (failure === null && failMarks.some(matches)) failure = line;
  }
  const { failed, skipped, total } = sums;
  const passed = counts.length > 0 ? sums.passed : Math.max(0, total - failed - skipped);
  // A runner that prints only a total invites it to be quoted, which misleads when most were skipped.
  if (counts.length === 0 && total > 0 && skipped < passed && failed === 0) counts.push(total);
  if (passed > 0) counts.push(passed);
  const isCounted = passed + failed + skipped > 0;
  const ranNone =
    passed + failed === 0 && (skipped > 0 || (none && !/^(?:ok\s.*[s)]$|--- PASS)/m.test(output)));
  return { passed, failed, skipped, counts, found: isCounted || passes, failure, ranNone };
}

function sumOf(label: string): "passed" | "failed" | "skipped" | "total" {
  if (/^(?:pass|succ)/.test(label)) return "passed";
  if (/^(?:fail|err|exc)/.test(label)) return "failed";
  return /^(?:skip|ign|pend)/.test(label) ? "skipped" : "total";
}
