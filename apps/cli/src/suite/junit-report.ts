import { groupBy } from "@crosscheck/core/batches/result-row";
import { summarizeBatch } from "@crosscheck/core/batches/summarize-batch";
import { type Result, resultOf, unchecked } from "@crosscheck/core/run/result";
import { producerName, type RunResult, type SuiteReport } from "./suite-report";

/**
 * A test suite for each producer. An inconclusive run is an error, since the work is not known to be bad. An
 * unchecked one is skipped, since nothing broke and its test is missing.
 */
export function junitReport({ suite, results }: SuiteReport): string {
  const repeated = results.some(({ repeat }) => repeat > 1);
  const suites = [...groupBy(results, producerName)].map(([producer, own]) => {
    const name = `${suite} (${producer})`;
    const cases = own.map((result) => {
      const title = repeated ? `${result.caseId} #${result.repeat}` : result.caseId;
      const head = { name: title, classname: name, time: seconds([result]) };
      return `    <testcase${attributes(head)}>${outcome(result)}</testcase>\n`;
    });
    return `  <testsuite${attributes({ name, ...tally(own) })}>\n${rates(own)}${cases.join("")}  </testsuite>\n`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites${attributes({ name: suite, ...tally(results) })}>\n${suites.join("")}</testsuites>\n`;
}

/** JUnit has no place for a rate but a suite's properties. */
function rates(results: RunResult[]): string {
  const { passRate, firstPassRate } = summarizeBatch(results);
  const properties = Object.entries({ passRate, firstPassRate }).flatMap(([name, rate]) =>
    rate ? `<property${attributes({ name, value: rate.value })}/>` : [],
  );
  return properties.length > 0 ? `    <properties>${properties.join("")}</properties>\n` : "";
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
