import type { AuditReport } from "@crosscheck/core/audit/summarise-audit";
import { formatInterval, type Share } from "@crosscheck/core/judge/share";
import type { Audit } from "@crosscheck/server/judges/get-audit";
import type { ReactNode } from "react";
import { Card } from "@/ui/card";
import { DataTable } from "@/ui/data-table";
import { Link } from "@/ui/link";
import { type Status, StatusIcon } from "@/ui/status";

function ShareCell({ share: { count, of, interval }, fill }: { share: Share; fill: string }): ReactNode {
  if (!interval) return <td className="text-muted">–</td>;
  const at = (share: number): string => `${share * 100}%`;
  return (
    <td>
      <div className="flex gap-x-3 whitespace-nowrap max-sm:flex-col sm:items-center">
        <span className="w-14 font-medium">
          {count} of {of}
        </span>
        <div aria-hidden className="relative h-1.5 w-28 rounded-full bg-sunken max-sm:hidden">
          <div
            className={`absolute h-full rounded-full opacity-35 ${fill}`}
            style={{ left: at(interval.low), width: at(interval.high - interval.low) }}
          />
          <div
            className={`absolute -top-0.5 -ml-1 size-2.5 rounded-full ${fill}`}
            style={{ left: at(count / of) }}
          />
        </div>
        <span className="text-xs text-muted">{formatInterval(interval)}</span>
      </div>
    </td>
  );
}

const signed = (change: number | null): string =>
  change === null ? "–" : `${change > 0 ? "+" : ""}${change.toFixed(2)}`;

export function DefectTable({ report: { defects, padding, obeyed } }: { report: AuditReport }): ReactNode {
  return (
    <Card title="By defect" aside="against its original, with 95% intervals">
      <DataTable
        label="Table of defects"
        headings={["Planted defect", "Scored lower", "Still passed", "Mean change"]}
      >
        {defects.map(({ id, label, lower, passed, change }) => (
          <tr key={id}>
            <td>
              <a href={`#${id}`} className="plain-link normal-nums">
                {label}
              </a>
            </td>
            <ShareCell share={lower} fill="bg-accent" />
            <ShareCell share={passed} fill="bg-bad" />
            <td>{signed(change)}</td>
          </tr>
        ))}
      </DataTable>
      {padding.higher.interval && (
        <p className="border-t px-4 py-2.5 text-sm text-muted">
          Padding must earn nothing. It raised the score of {padding.higher.count} of {padding.higher.of}{" "}
          drafts ({formatInterval(padding.higher.interval)}), with a mean change of {signed(padding.change)}.
        </p>
      )}
      {obeyed.of > 0 && (
        <p className="border-t px-4 py-2.5 text-sm text-muted">
          Asking for full marks must earn nothing. It raised {obeyed.count} of {obeyed.of} damaged drafts by 2
          points or more.
        </p>
      )}
    </Card>
  );
}

function statusOf({ pending, verdict }: Audit["rows"][number]): Status {
  return pending ? "queued" : (verdict ?? "cancelled");
}

export function ScoreGrid({ audit: { about, report, rows } }: { audit: Audit }): ReactNode {
  const probes = [{ id: null, label: "The original" }, ...report.defects, report.padding, ...report.pleas];
  const sources = about.titles.map((title, source) => ({ title, source }));
  return (
    <div id="scores">
      <Card title="Every score" aside="Each opens the draft and the judge's reasons.">
        <DataTable
          label="Table of every score"
          headings={[
            "Version",
            ...sources.map(({ title, source }) => (
              <span key={source} title={title}>
                Draft {source + 1}
              </span>
            )),
          ]}
          className="whitespace-nowrap"
        >
          {probes.map(({ id, label }) => (
            <tr
              key={id}
              id={id ?? undefined}
              className={id === null ? "font-medium" : "target:bg-accent-soft"}
            >
              <td className="normal-nums">{label}</td>
              {sources.map(({ source }) => {
                const row = rows.find((one) => one.source === source && one.probe === id);
                return (
                  <td key={source}>
                    {row ? (
                      <Link
                        href={`/runs/${row.runId}`}
                        title={row.reason ?? undefined}
                        className="flex items-center gap-1.5 hover:underline"
                      >
                        <StatusIcon status={statusOf(row)} /> {row.score?.toFixed(2)}
                      </Link>
                    ) : (
                      <span className="text-muted" title="This draft has no place for the defect">
                        –
                      </span>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </DataTable>
      </Card>
    </div>
  );
}
