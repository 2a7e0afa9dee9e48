import { causeOf } from "@crosscheck/core/run/result";
import { formatNumber, plural } from "@crosscheck/core/text/format";
import type { Insights } from "@crosscheck/server/reviews/insights";
import type { ReactNode } from "react";
import { readScope } from "@/features/overview/period";
import { ReviewHeader } from "@/features/review/review-header";
import { CauseLabel } from "@/features/runs/cause-label";
import { type Query, readQuery, type ScreenProps, withQuery } from "@/host/query";
import { requireSession } from "@/host/session";
import { FigureTiles } from "@/ui/figure-tiles";
import { formatDuration, percent } from "@/ui/format";
import { ModelName } from "@/ui/model-name";
import { Rate, RateTable } from "./rate-table";

function duration(seconds: number | null): string {
  return seconds === null ? "–" : formatDuration(seconds * 1000);
}

const claimKinds = {
  check: "Checks",
  action: "Actions",
  file: "Files",
  count: "Counts",
  length: "Lengths",
  tokens: "Tokens",
};

function standingsOf(claims: Insights["claims"]): string {
  const counted = (["contradicted", "unbacked", "stale"] as const).flatMap((standing) => {
    const count = claims.reduce((sum, claim) => sum + claim[standing], 0);
    return count > 0 ? `${formatNumber(count)} ${standing}` : [];
  });
  return counted.join(", ") || "–";
}

export async function InsightsScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const { days, project, controls } = readScope(
    "/review/insights",
    await readQuery(props),
    await session.projects(),
  );
  const { since, backlog, verifiers, judges, claims, audit, unchecked } = await session.insights(
    days,
    project,
  );
  const decided = (filter: Query = {}): string =>
    withQuery("/review", { status: "decided", project, ...filter });
  const queue = withQuery("/review", { project });
  const waited = backlog.oldest === null ? null : (Date.now() - Date.parse(backlog.oldest)) / 1000;
  const kinds = Object.entries(claimKinds).filter(([kind]) => claims.some((claim) => claim.kind === kind));
  return (
    <div data-wide className="space-y-4">
      <ReviewHeader current="insights">{controls}</ReviewHeader>
      <FigureTiles
        figures={[
          {
            label: "Runs waiting",
            value: formatNumber(backlog.open),
            notes: [waited === null ? "nothing is waiting" : `the oldest for ${duration(waited)}`],
            href: queue,
          },
          {
            label: "Queued",
            value: formatNumber(backlog.entered),
            notes: [`in ${plural(days, "day")}`],
            href: queue,
          },
          {
            label: "Decided",
            value: formatNumber(backlog.decided),
            notes: [`in ${plural(days, "day")}`],
            href: decided(),
          },
          {
            label: "Time to review",
            value: duration(backlog.medianSeconds),
            notes: [
              "median",
              backlog.slowSeconds !== null && `9 in 10 within ${duration(backlog.slowSeconds)}`,
            ],
            href: decided(),
          },
          {
            label: "False passes",
            value: percent(audit.bad, audit.reviewed),
            notes: [`${audit.bad} of ${audit.reviewed} drawn at random`],
            href: decided({ cause: "passed" }),
          },
          {
            label: "Unchecked",
            value: formatNumber(unchecked.runs),
            notes: [
              "not queued",
              unchecked.reviewed > 0 && `${unchecked.bad} bad of ${unchecked.reviewed} reviewed`,
            ],
            href: withQuery("/runs", { verdict: "unchecked", project, since }),
          },
        ]}
      />
      <div className="grid items-start gap-3 lg:grid-cols-2">
        <RateTable
          title="Verifiers that people overturn"
          empty="Figures appear once failures have been reviewed."
          columns={["Verifier", "Failed good work", "Missed bad work"]}
          rows={verifiers.map(({ verifier, reviewed, overturned, missed }) => ({
            name: <CauseLabel cause={causeOf(verifier)} />,
            href: decided({ cause: causeOf(verifier) }),
            cells: { failed: <Rate part={overturned} whole={reviewed} />, missed: formatNumber(missed) },
          }))}
        />
        <RateTable
          title="Judges that people overturn"
          empty="Figures appear once judged runs have been reviewed."
          columns={["Judge", "Failed good work", "Passed bad work"]}
          rows={judges.map(({ judge, failures, failuresOverturned, passes, passesOverturned }) => ({
            name: <ModelName id={judge} />,
            href: withQuery("/runs", { model: judge, project }),
            cells: {
              failed: <Rate part={failuresOverturned} whole={failures} />,
              passed: <Rate part={passesOverturned} whole={passes} />,
            },
          }))}
        />
      </div>
      <RateTable
        title="False claims by model"
        aside="of the claims that could be measured, in every draft"
        empty="No model has made a claim that could be measured."
        columns={["Model", "All claims", ...kinds.map(([, name]) => name), "False because"]}
        rows={[...new Set(claims.map(({ model }) => model))].map((model) => {
          const rate = (kind?: string): ReactNode => {
            const own = claims.filter(
              (claim) => claim.model === model && (kind === undefined || claim.kind === kind),
            );
            return (
              <Rate
                part={own.reduce((sum, claim) => sum + claim.untrue, 0)}
                whole={own.reduce((sum, claim) => sum + claim.measured, 0)}
              />
            );
          };
          return {
            name: model ? <ModelName id={model} /> : "Not named",
            href: withQuery("/runs", { model: model ?? undefined, project }),
            cells: {
              all: rate(),
              ...Object.fromEntries(kinds.map(([kind]) => [kind, rate(kind)])),
              standings: (
                <span className="block min-w-28 text-xs whitespace-normal text-muted">
                  {standingsOf(claims.filter((claim) => claim.model === model))}
                </span>
              ),
            },
          };
        })}
      />
    </div>
  );
}
