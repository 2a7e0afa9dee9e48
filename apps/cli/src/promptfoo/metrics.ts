import { columnName } from "@crosscheck/core/batches/column";
import type { Row } from "@crosscheck/core/input/promptfoo/read-rows";
import type { Run } from "@crosscheck/core/run/run";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { plural } from "@crosscheck/core/text/format";
import { printable } from "../terminal/printable";

/** The mean score of the assertions that name each `metric`, for each column. */
export class Metrics {
  private readonly scores = new Map<string, (number | null)[]>();

  add(run: Run, { plan }: RunSpec, row: Row): void {
    // A plan keeps the order of one verifier's checks, and not that of the verifiers.
    const left = (row.case.checks ?? []).map(({ verifier }, index) => ({
      verifier,
      metric: row.metrics[index],
    }));
    for (const [index, check] of plan.checks.entries()) {
      const at = left.findIndex(({ verifier }) => verifier === check.verifier);
      const metric = at < 0 ? undefined : left.splice(at, 1)[0]?.metric;
      if (!metric) continue;
      const own = run.findings.filter((finding) => finding.check === index);
      const isOpen = own.length === 0 || own.some(({ status }) => status === "inconclusive");
      const key = `Metric ${metric} of ${columnName(run)}`;
      const scores = this.scores.get(key) ?? [];
      scores.push(isOpen ? null : (own[0]?.score ?? Number(own.every(({ status }) => status !== "failed"))));
      this.scores.set(key, scores);
    }
  }

  lines(): string[] {
    return [...this.scores.keys()].sort().map((key) => {
      const all = this.scores.get(key) ?? [];
      const known = all.filter((score) => score !== null);
      const mean = known.length > 0 ? (known.reduce((a, b) => a + b) / known.length).toFixed(2) : "unknown";
      const open = all.length > known.length ? `, without ${all.length - known.length} inconclusive` : "";
      return printable(`${key}: ${mean} over ${plural(known.length, "assertion")}${open}`);
    });
  }
}
