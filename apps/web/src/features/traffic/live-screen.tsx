import { formatNumber, plural } from "@crosscheck/core/text/format";
import type { LiveReport } from "@crosscheck/server/traffic/live-report-schema";
import type { ReactNode } from "react";
import { BudgetWarnings } from "@/features/costs/budget-warnings";
import { figureOf } from "@/features/costs/measure";
import { caveatsOf } from "@/features/costs/usage-figures";
import { viewerZone } from "@/features/costs/viewer-zone";
import { TagFilter } from "@/features/tags/tag-filter";
import { TagGroupsCard } from "@/features/tags/tag-groups-card";
import { withTags } from "@/features/tags/with-tags";
import { readQuery, type ScreenProps, withQuery } from "@/host/query";
import { requireSession } from "@/host/session";
import { AutoRefresh } from "@/ui/auto-refresh";
import { ButtonLink } from "@/ui/button";
import { Card, Panel } from "@/ui/card";
import { EmptyState, UnreadableFilters } from "@/ui/empty-state";
import { type Figure, FigureTiles } from "@/ui/figure-tiles";
import { FilterSelect, ProjectFilter } from "@/ui/filter-select";
import { formatDuration, percent } from "@/ui/format";
import { Page } from "@/ui/page";
import { Segments } from "@/ui/segments";
import { ConnectCard } from "./connect-card";
import { FailuresCard } from "./failures-card";
import { LiveCharts } from "./live-charts";
import { type LiveLinks, liveLinks } from "./live-links";
import { LiveTable } from "./live-table";

const periods = [1, 6, 24, 7 * 24, 30 * 24, 90 * 24];

function figuresOf(
  { usage, failedCalls, latency, latencyIsExact, results }: LiveReport,
  links: LiveLinks,
): Figure[] {
  const share = (label: string, verdict: "failed" | "unchecked"): Figure => ({
    label,
    value: percent(results[verdict], results.runs),
    notes: [
      results.runs > 0
        ? `${formatNumber(results[verdict])} of ${plural(results.runs, "run")}`
        : "nothing was verified",
    ],
    href: links.runs({ verdict }),
  });
  return [
    share("Failed", "failed"),
    share("Unchecked", "unchecked"),
    {
      label: "Calls",
      value: formatNumber(usage.calls),
      notes: [failedCalls > 0 && `${formatNumber(failedCalls)} ended in an error`],
      href: links.calls(),
    },
    { label: "Spend", value: figureOf(usage, "cost"), notes: caveatsOf(usage, "cost"), href: links.calls() },
    {
      label: "Median latency",
      value: latency ? formatDuration(latency.medianMs) : "–",
      beside: latency && `95% within ${formatDuration(latency.p95Ms)}`,
      notes: [
        latency
          ? `${latencyIsExact ? "of" : "estimated, of"} ${plural(latency.calls, "answer")}`
          : "no answer was timed",
      ],
      href: links.calls({ stage: "produce" }),
    },
  ];
}

export async function LiveScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const query = await readQuery(props);
  const [report, projects, models, tags, { timeZone, teller }] = await Promise.all([
    session.liveReport(query),
    session.projects(),
    session.usedModels(),
    session.tags(),
    viewerZone(query),
  ]);
  if (typeof report === "string")
    return (
      <Page title="Live">
        <UnreadableFilters problem={report} path="/live" />
      </Page>
    );
  const { from, to, by, byTag } = report;
  const scope = { from, to, project: query.project, model: query.model, tag: query.tag };
  const links = liveLinks(scope);
  const isEmpty = report.usage.calls + report.results.runs === 0;
  const divided = (key: "model" | "project"): ReactNode => (
    <Card title={`By ${key}`}>
      <LiveTable
        by={key}
        query={query}
        scope={scope}
        rows={by[key].map((row) => ({ ...row, filter: { [key]: row.id } }))}
      />
    </Card>
  );
  const isUnused = isEmpty && !query.model && !query.tag;
  return (
    <Page
      title="Live"
      aside={
        !isUnused && (
          <ButtonLink href={withQuery("/live", { ...query, connect: query.connect ? undefined : "true" })}>
            {query.connect ? "Hide the set-up" : "Connect an application"}
          </ButtonLink>
        )
      }
    >
      {teller}
      {!query.to && <AutoRefresh seconds={isEmpty ? 3 : 10} />}
      <div className="flex flex-wrap gap-2">
        <Segments
          label="Period"
          segments={periods.map((hours) => ({
            label: hours > 24 ? plural(hours / 24, "day") : plural(hours, "hour"),
            href: withQuery("/live", { ...query, hours: String(hours), to: undefined }),
            current: !query.to && String(hours) === (query.hours ?? "24"),
          }))}
        />
        <ProjectFilter projects={projects} query={query} />
        {models.length > 0 && (
          <FilterSelect
            label="Model"
            name="model"
            all="All models"
            options={models.map((id) => ({ id, name: id }))}
            query={query}
          />
        )}
        <TagFilter known={tags} query={query} groups />
      </div>
      <BudgetWarnings />
      {isEmpty && !isUnused && (
        <Panel>
          <EmptyState title="No live call matches" text="Try a longer period, or fewer filters.">
            <ButtonLink href="/live">Clear the filters</ButtonLink>
          </EmptyState>
        </Panel>
      )}
      {(isUnused || query.connect) && (
        <ConnectCard
          title={isUnused ? "No live calls in this period" : "Connect an application"}
          publicUrl={session.address.publicUrl}
          endpoints={await session.gatewayEndpoints()}
          isAdmin={session.actor.role === "admin"}
        />
      )}
      {!isEmpty && (
        <>
          <FigureTiles figures={figuresOf(report, links)} />
          {byTag && (
            <TagGroupsCard byTag={byTag} filter={{ ...scope, purpose: "live" }}>
              <LiveTable
                by={byTag.name}
                query={query}
                scope={scope}
                rows={byTag.groups.map(({ value, ...row }) => ({
                  ...row,
                  name: value,
                  filter: { tag: withTags(query.tag, { [byTag.name]: value }) },
                }))}
              />
            </TagGroupsCard>
          )}
          <FailuresCard
            report={report}
            links={links}
            queue={{
              project: projects.find(({ id, name }) => [id, name].includes(query.project ?? ""))?.id,
              model: query.model,
            }}
          />
          <LiveCharts report={report} scope={scope} timeZone={timeZone} />
          {divided("model")}
          {by.project.length > 1 && divided("project")}
        </>
      )}
    </Page>
  );
}
