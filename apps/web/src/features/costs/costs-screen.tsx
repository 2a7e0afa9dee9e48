import { plural } from "@crosscheck/core/text/format";
import type { ReactNode } from "react";
import { TagFilter } from "@/features/tags/tag-filter";
import { type Query, readQuery, type ScreenProps, withQuery } from "@/host/query";
import { requireSession } from "@/host/session";
import { ButtonLink } from "@/ui/button";
import { Panel } from "@/ui/card";
import { EmptyState } from "@/ui/empty-state";
import { ProjectFilter } from "@/ui/filter-select";
import { Segments } from "@/ui/segments";
import { Breakdown } from "./breakdown";
import { BudgetWarnings } from "./budget-warnings";
import { CallStates } from "./call-states";
import { CostsPage } from "./costs-page";
import { DateRange } from "./date-range";
import { EstimatesCard } from "./estimates-card";
import { ExportLinks } from "./export-links";
import { Headline } from "./headline";
import { HostedCard } from "./hosted-card";
import { purposeLabels, stageLabels } from "./labels";
import { leadingMeasure } from "./measure";
import { ModelsCard } from "./models-card";
import { OverTime } from "./over-time";
import type { CallsLink } from "./report-props";
import { TagsCard } from "./tags-card";
import { UnpricedCard } from "./unpriced-card";
import { viewerZone } from "./viewer-zone";

const presets = [1, 7, 30, 90, 365];

function firstOfLast(days: number, timeZone: string): string {
  const today = Date.parse(new Intl.DateTimeFormat("sv", { timeZone }).format());
  return new Date(today - (days - 1) * 86_400_000).toISOString().slice(0, 10);
}

export async function CostsScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const query = await readQuery(props);
  const { timeZone, teller } = await viewerZone(query);
  const days =
    query.from || query.to ? null : (presets.find((preset) => String(preset) === query.days) ?? 30);
  const [report, projects, tags] = await Promise.all([
    session.costs({ ...query, timeZone, ...(days && { from: firstOfLast(days, timeZone) }) }),
    session.projects(),
    session.tags(),
  ]);
  if (typeof report === "string") {
    return (
      <CostsPage tab="Summary">
        <EmptyState title="These filters cannot be read" text={report}>
          <ButtonLink href="/costs">Clear the filters</ButtonLink>
        </EmptyState>
      </CostsPage>
    );
  }

  const { from, to, usage, by } = report;
  const scope = { from, to, timeZone, project: query.project, tag: query.tag };
  const link: CallsLink = (filter) => withQuery("/costs/calls", { ...scope, ...filter });
  const measure =
    query.measure === "cost" || query.measure === "tokens" ? query.measure : leadingMeasure(usage);
  const here = (change: Query): string => withQuery("/costs", { ...query, ...change });
  const shared = { report, measure, link };
  return (
    <CostsPage tab="Summary" aside={usage.calls > 0 && <ExportLinks filter={scope} />}>
      {teller}
      <div className="flex flex-wrap gap-2">
        <Segments
          label="Period"
          segments={presets.map((preset) => ({
            label: preset === 1 ? "Today" : plural(preset, "day"),
            href: here({ days: String(preset), from: undefined, to: undefined }),
            current: preset === days,
          }))}
        />
        <DateRange from={from} to={to} query={query} />
        <ProjectFilter projects={projects} query={query} />
        <TagFilter known={tags} query={query} groups />
        <Segments
          label="Measure"
          segments={[
            { label: "Dollars", href: here({ measure: "cost" }), current: measure === "cost" },
            { label: "Tokens", href: here({ measure: "tokens" }), current: measure === "tokens" },
          ]}
        />
      </div>
      <BudgetWarnings />
      {usage.calls === 0 ? (
        <Panel>
          <EmptyState
            title="No calls in this period"
            text="Every request to a model is booked here, with the provider's own token counts. Choose other days, or start a run."
          >
            {session.actor.role !== "viewer" && (
              <ButtonLink href="/new" variant="primary">
                New run
              </ButtonLink>
            )}
          </EmptyState>
        </Panel>
      ) : (
        <>
          <Headline {...shared} />
          <CallStates usage={usage} link={link} />
          {report.byTag && <TagsCard byTag={report.byTag} filter={scope} />}
          <OverTime {...shared} />
          <ModelsCard {...shared} />
          <UnpricedCard models={by.model} link={link} />
          <div className="grid gap-4 lg:grid-cols-2">
            <Breakdown by="stage" labels={stageLabels} {...shared} />
            <Breakdown by="purpose" labels={purposeLabels} {...shared} />
            <Breakdown by="project" {...shared} />
            <Breakdown by="person" {...shared} />
          </div>
          <EstimatesCard estimates={report.estimates} link={link} />
          <HostedCard hosted={report.hosted} query={query} link={link} />
        </>
      )}
    </CostsPage>
  );
}
