import { byColumn, columnName } from "@crosscheck/core/batches/column";
import { summarizeBatch } from "@crosscheck/core/batches/summarize-batch";
import { type Result, resultOf, unchecked } from "@crosscheck/core/run/result";
import type { RunResult, SuiteReport } from "./suite-report";

/**
 * A test suite for each column. An inconclusive run is an error, since the work is not known to be bad. An
 * unchecked one is skipped, since nothing broke and its test is missing.
 */
export function junitReport({ suite, git, results }: SuiteReport): string {
  const repeated = results.some(({ repeat }) => repeat > 1);
  const suites = byColumn(results).map(([column, own]) => {
    const name = `${suite} (${columnName(column)})`;
    const cases = own.map((result) => {
      const title = repeated ? `${result.caseId} #${result.repeat}` : result.caseId;
      const head = { name: title, classname: name, time: seconds([result]) };
      return `    <testcase${attributes(head)}>${outcome(result)}</testcase>\n`;
    });
    return `  <testsuite${attributes({ name, ...tally(own) })}>\n${properties(own, git)}${cases.join("")}  </testsuite>\n`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites${attributes({ name: suite, ...tally(results) })}>\n${suites.join("")}</testsuites>\n`;
}

/** JUnit has no place for a rate or a commit but a suite's properties. */
function properties(results: RunResult[], git: SuiteReport["git"]): string {
  const { passRate, firstPassRate } = summarizeBatch(results);
  const facts = {
    passRate: passRate?.value,
    firstPassRate: firstPassRate?.value,
    variant: results[0]?.variant,
    ...git,
  };
  const known = Object.entries(facts).flatMap(([name, value]) =>
    value === null || value === undefined ? [] : `<property${attributes({ name, value: `${value}` })}/>`,
  );
  return known.length > 0 ? `    <properties>${known.join("")}</properties>\n` : "";
}

function outcome({ verdict, reason, cause, problems, url }: RunResult): string {
  if (verdict === "passed")
    return `<system-out>${escaped([reason, url].filter(Boolean).join("\n"))}</system-out>`;
  if (verdict === null) return `<skipped${attributes({ message: reason ?? "" })}/>`;
  if (resultOf({ verdict, cause }) === unchecked)
    return `<skipped${attributes({ message: `Unchecked: ${reason}`, type: unchecked })}>${escaped(url ?? "")}</skipped>`;
  const tag = verdict === "failed" ? "failure" : "error";
  const details = [...new Set([reason, ...problems, url])].filter(Boolean).join("\n");
  return `<${tag}${attributes({ message: reason ?? "", type: cause ?? verdict })}>${escaped(details)}</${tag}>`;
}

function tally(results: RunResult[]): Record<string, string | number> {
  const count = (wanted: Result | null): number =>
    results.filter((result) => resultOf(result) === wanted).length;
  return {
    tests: results.length,
    failures: count("failed"),
    errors: count("inconclusive"),
    skipped: count(null) + count(unchecked),
    time: seconds(results),
  };
}

function seconds(results: RunResult[]): string {
  return (results.reduce((sum, { durationMs }) => sum + durationMs, 0) / 1000).toFixed(3);
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escaped(String(value))}"`)
    .join("");
}

/** XML has no way to write most control characters or half a surrogate pair. */
function escaped(text: string): string {
  return text
    .replace(/[^\P{Cc}\t\n\r]|[\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
