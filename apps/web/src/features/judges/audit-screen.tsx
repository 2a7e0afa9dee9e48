import { overDefects } from "@crosscheck/core/audit/summarise-audit";
import { plural } from "@crosscheck/core/text/format";
import type { Audit } from "@crosscheck/server/judges/get-audit";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { totalSpendFigure } from "@/features/costs/usage-figures";
import { WorkerWarning } from "@/features/shell/worker-warning";
import { api } from "@/host/api";
import { type ScreenProps, withQuery } from "@/host/query";
import { requireSession } from "@/host/session";
import { AutoRefresh } from "@/ui/auto-refresh";
import { type Figure, FigureTiles } from "@/ui/figure-tiles";
import { percent } from "@/ui/format";
import { Meter } from "@/ui/meter";
import { Page } from "@/ui/page";
import { RequestButton } from "@/ui/request-button";
import { StatusBadge } from "@/ui/status";
import { Time } from "@/ui/time";
import { DefectTable, ScoreGrid } from "./audit-tables";

export async function AuditScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const audit = await session.judgeAudit((await props.params).id ?? "");
  if (!audit) notFound();
  const { id, judge, about, report, pending, rows } = audit;
  const fault = rows.find((row) => row.outcome === "missing" && !row.pending)?.reason;
  const findings =
    pending > 0 ? [`${rows.length - pending} of ${rows.length} drafts judged`] : report.reasons;
  return (
    <Page
      parent={{ href: "/judges", label: "Judges" }}
      title={`Audit of ${judge}`}
      aside={
        session.actor.role !== "viewer" &&
        (pending > 0 ? (
          <RequestButton path={api.internal["judge-tests"][":id"].cancel.$path({ param: { id } })}>
            Cancel
          </RequestButton>
        ) : (
          report.replies.missing > 0 && (
            <RequestButton path={api.internal["judge-tests"][":id"].resume.$path({ param: { id } })}>
              Resume
            </RequestButton>
          )
        ))
      }
    >
      {pending > 0 && <WorkerWarning />}
      {pending > 0 && <AutoRefresh seconds={2} />}
      <section aria-label="Result" className="space-y-2 rounded-lg border bg-surface p-4">
        <StatusBadge large status={pending > 0 ? "running" : report.result} />
        <ul className={findings.length > 1 ? "list-disc space-y-0.5 pl-5 marker:text-muted" : "font-medium"}>
          {(findings.length > 0 ? findings : ["It notices most planted defects, and passes good work."]).map(
            (line) => (
              <li key={line}>{line}</li>
            ),
          )}
        </ul>
        {pending > 0 && <Meter share={1 - pending / rows.length} />}
        {fault && <p className="text-sm text-unsure">Not every draft was judged. {fault}</p>}
        <p className="text-xs text-muted">
          {plural(about.titles.length, about.source === "samples" ? "sample draft" : "draft")}
          {about.source === "team" && " of the team's own"}
          {about.source === "file" && " from a file"}, with{" "}
          {about.rubric ? `the rubric ${about.rubric}` : "the rubric of each task's type"}. Started by{" "}
          {audit.createdBy}, <Time iso={audit.createdAt} />.
          {about.pruned ? ` ${plural(about.pruned, "pruned run was", "pruned runs were")} left out.` : null}
        </p>
      </section>
      <FigureTiles figures={figuresOf(audit)} />
      <DefectTable report={report} />
      <ScoreGrid audit={audit} />
    </Page>
  );
}

function figuresOf({ id, report, usage }: Audit): Figure[] {
  const { defects, originalsPassed, replies } = report;
  const share = (label: string, { count, of }: { count: number; of: number }, what: string): Figure => ({
    label,
    value: percent(count, of),
    notes: [`${count} of ${of} ${what}`],
    href: "#scores",
  });
  const unusable = { count: replies.unreadable + replies.unsupported, of: replies.total - replies.missing };

  return [
    share("Defects noticed", overDefects(defects, "lower"), "scored lower"),
    share("Defects let through", overDefects(defects, "passed"), "still passed"),
    share("Good drafts passed", originalsPassed, "passed"),
    share("Unusable replies", unusable, "unreadable or without real quotes"),
    totalSpendFigure(usage, withQuery("/costs/calls", { test: id })),
  ];
}
