import { formatInterval } from "@crosscheck/core/judge/share";
import { formatNumber } from "@crosscheck/core/text/format";
import type { JudgeFigures } from "@crosscheck/server/judges/judge-figures";
import type { ReactNode } from "react";
import { type Query, withQuery } from "@/host/query";
import { Card } from "@/ui/card";
import { percent } from "@/ui/format";
import { Link } from "@/ui/link";

interface CalibrationCardProps {
  calibration: JudgeFigures["calibrations"][number];
  /** The period and project, as filters of the runs list. */
  scope: Query;
}

export function CalibrationCard({ calibration, scope }: CalibrationCardProps): ReactNode {
  const { judge, passed, failed, corrected, kappa, tooFew } = calibration;
  const whole = passed.total + failed.total;
  const strata = [
    { name: "Judge passed", stratum: passed, filter: { verdict: "passed" }, wrong: "bad" },
    { name: "Judge failed", stratum: failed, filter: { cause: "score" }, wrong: "good" },
  ];
  const figures = [
    ["Pass rate", percent(passed.total, whole), `${formatNumber(passed.total)} of ${formatNumber(whole)}`],
    [
      "Corrected rate",
      corrected ? percent(corrected.value, 1) : "–",
      corrected ? `${formatInterval(corrected.interval)} at 95% confidence` : "what people would pass",
    ],
    ["Kappa", kappa?.toFixed(2) ?? "–", "0 is chance, 1 is full agreement"],
  ];
  return (
    <Card title={judge}>
      <dl className="grid grid-cols-3 gap-3 p-4">
        {figures.map(([label, value, note]) => (
          <div key={label}>
            <dt className="text-xs text-muted">{label}</dt>
            <dd className="text-2xl font-semibold tracking-tight tabular-nums">{value}</dd>
            <dd className="text-xs text-muted">{note}</dd>
          </div>
        ))}
      </dl>
      <table className="data-table border-t">
        <thead>
          <tr>
            <td className="border-none" />
            <th>Called good</th>
            <th>Called bad</th>
            <th>All</th>
          </tr>
        </thead>
        <tbody>
          {strata.map(({ name, stratum, filter, wrong }) => (
            <tr key={name}>
              <th scope="row" className="border-t align-middle!">
                {name}
              </th>
              {(["good", "bad", "total"] as const).map((part) => (
                <td
                  key={part}
                  className={part === wrong && stratum[part] > 0 ? "font-semibold text-bad" : undefined}
                >
                  <Link
                    href={withQuery("/runs", {
                      ...scope,
                      ...filter,
                      model: judge,
                      outcome: part === "total" ? undefined : part,
                    })}
                    className="plain-link"
                  >
                    {formatNumber(stratum[part])}
                  </Link>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="border-t px-4 py-2.5 text-xs text-muted">
        {tooFew ??
          "Passes count only when they were drawn at random. Each review is weighted by the runs it stands for."}{" "}
        {tooFew && (
          <Link href="/review" className="link">
            Open the queue
          </Link>
        )}
      </p>
    </Card>
  );
}
