import { formatCostTotal, formatTokenTotals } from "@crosscheck/core/ledger/format-usage";
import { plural } from "@crosscheck/core/text/format";
import type { Overview } from "@crosscheck/server/runs/overview";
import type { ReactNode } from "react";
import { BudgetWarnings } from "@/features/costs/budget-warnings";
import { tokensOf } from "@/features/costs/measure";
import { CauseLabel } from "@/features/runs/cause-label";
import { RunList } from "@/features/runs/run-list";
import { WorkerWarning } from "@/features/shell/worker-warning";
import { PassRatesCard } from "@/features/tags/pass-rates-card";
import { TagFilter } from "@/features/tags/tag-filter";
import { type Query, readQuery, type ScreenProps, withQuery } from "@/host/query";
import { requireSession } from "@/host/session";
import { Card, CardNote } from "@/ui/card";
import { UnreadableFilters } from "@/ui/empty-state";
import { Link } from "@/ui/link";
import { Meter } from "@/ui/meter";
import { ModelName } from "@/ui/model-name";
import { Page } from "@/ui/page";
import { StatusIcon } from "@/ui/status";
import { Examples } from "./examples";
import { Figures } from "./figures";
import { readScope } from "./period";
import { Welcome } from "./welcome";

/** Up to this many runs, the examples stay on offer. */
const newcomerRuns = 3;
const rowsInCard = 6;

type RunsLink = (filter: Query) => string;

export async function OverviewScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const query = await readQuery(props);
  const { tag, groupBy } = query;
  const { days, project, controls } = readScope("/", query, await session.projects());
  const [overview, recent, live, tags] = await Promise.all([
    session.overview(days, project, tag),
    session.runs({ limit: 8, project, tag, live: "false" }),
    session.runs({ limit: 1, project, live: "true" }),
    session.tags(),
  ]);
  if (typeof overview === "string") return <UnreadableFilters problem={overview} path="/" />;
  const hasLive = typeof live !== "string" && live.items.length > 0;
  if (typeof recent === "string" || (recent.items.length === 0 && !project && !tag && !hasLive))
    return <Welcome models={await session.models()} />;

  const runsLink: RunsLink = (filter) =>
    withQuery("/runs", {
      ...filter,
      project,
      tag,
      since: overview.since,
      live: hasLive ? "false" : undefined,
    });
  const callsLink: RunsLink = (filter) =>
    withQuery("/costs/calls", { ...filter, project, tag, from: overview.since });
  return (
    <Page
      title="Overview"
      aside={
        <>
          <TagFilter known={tags} query={query} groups />
          {controls}
        </>
      }
    >
      <WorkerWarning />
      <BudgetWarnings />
      {hasLive && (
        <p className="text-sm text-muted">
          Verdicts here leave out{" "}
          <Link href={withQuery("/live", { project, tag })} className="link">
            live traffic
          </Link>
          . Tokens and spend include it.
        </p>
      )}
      <Figures
        overview={overview}
        runsLink={runsLink}
        callsLink={callsLink({})}
        costsLink={overview.usage.costUsd === null ? "/costs/prices" : callsLink({})}
      />
      {groupBy && <PassRatesCard filter={{ project, tag, since: overview.since }} groupBy={groupBy} />}
      <div className="grid gap-4 lg:grid-cols-2">
        <Causes causes={overview.causes} runsLink={runsLink} />
        <Models models={overview.models} callsLink={callsLink} />
      </div>
      <Card
        title="Recent runs"
        aside={
          <Link href="/runs" className="link">
            All runs
          </Link>
        }
      >
        {recent.items.length === 0 && (
          <CardNote>There are no runs of the team's own {tag ? "with these tags" : "yet"}.</CardNote>
        )}
        <RunList runs={recent.items} />
      </Card>
      {!project && !tag && recent.items.length <= newcomerRuns && <Examples />}
    </Page>
  );
}

function Causes({ causes, runsLink }: { causes: Overview["causes"]; runsLink: RunsLink }): ReactNode {
  return (
    <Card title="What fails most">
      {causes.length === 0 && <CardNote>None of the team's own runs failed in this period.</CardNote>}
      <ul className="p-1.5 empty:hidden">
        {causes.slice(0, rowsInCard).map(({ cause, verdict, runs }) => (
          <li key={`${cause} ${verdict}`}>
            <Link
              href={runsLink({ cause, verdict })}
              className="block space-y-1.5 rounded-md px-2.5 py-2 text-sm hover:bg-sunken"
            >
              <span className="flex items-center gap-2">
                <StatusIcon status={verdict} /> <CauseLabel cause={cause} />
                <span className="ml-auto text-muted tabular-nums">{plural(runs, "run")}</span>
              </span>
              <Meter
                share={runs / (causes[0]?.runs ?? 1)}
                fill={verdict === "failed" ? "bg-bad/70" : "bg-unsure/70"}
              />
            </Link>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Models({ models, callsLink }: { models: Overview["models"]; callsLink: RunsLink }): ReactNode {
  return (
    <Card
      title="Tokens by model"
      aside={
        <Link href="/costs" className="link">
          {models.length > rowsInCard ? `All ${models.length} models` : "All costs"}
        </Link>
      }
    >
      {models.length === 0 && <CardNote>No model was called in this period.</CardNote>}
      <ul className="p-1.5 empty:hidden">
        {models
          .toSorted((a, b) => tokensOf(b.usage) - tokensOf(a.usage))
          .slice(0, rowsInCard)
          .map(({ model, usage }) => (
            <li key={model}>
              <Link
                href={callsLink({ model })}
                className="grid grid-cols-[minmax(0,1fr)_auto] gap-x-4 rounded-md px-2.5 py-2 text-sm tabular-nums hover:bg-sunken"
              >
                <ModelName id={model} />
                <span className="text-right">{plural(usage.calls, "call")}</span>
                <span className="text-muted">{formatTokenTotals(usage)}</span>
                <span className="max-w-32 text-right text-muted">{formatCostTotal(usage)}</span>
              </Link>
            </li>
          ))}
      </ul>
    </Card>
  );
}
