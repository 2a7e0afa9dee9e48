import { plural } from "@crosscheck/core/text/format";
import type { History } from "@crosscheck/server/batches/history/get-history";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { SuitesPage } from "@/features/suites/suites-page";
import { type Query, readQuery, type ScreenProps, withQuery } from "@/host/query";
import { requireSession } from "@/host/session";
import { ButtonLink } from "@/ui/button";
import { Card, CardNote, Panel } from "@/ui/card";
import { EmptyState, UnreadableFilters } from "@/ui/empty-state";
import { FilterSelect } from "@/ui/filter-select";
import { CasesCard } from "./cases-card";
import { HistoryChart } from "./history-chart";
import { inColoursOf, passRateLines, scoreLines } from "./history-lines";
import { PointsCard } from "./points-card";

export async function HistoryScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const query = await readQuery(props);
  const history = await session.history(query);
  const read = typeof history === "string" ? null : history;
  const suite = read?.suiteId ?? undefined;
  return (
    <SuitesPage
      current="history"
      suite={query.suite}
      aside={
        read &&
        read.suites.length > 0 && (
          <>
            {query.case && (
              <ButtonLink
                href={withQuery("/history", { ...query, case: undefined })}
                title="Remove this filter"
              >
                <span className="max-w-56 truncate">Case {query.case}</span> <X />
              </ButtonLink>
            )}
            <FilterSelect
              label="Suite"
              name="suite"
              all="The suite run last"
              options={read.suites}
              query={{ suite }}
            />
            <FilterSelect
              label="Model"
              name="model"
              all="All models"
              options={read.models.map((id) => ({ id, name: id }))}
              query={{ ...query, suite }}
            />
            {read.variants.length > 0 && (
              <FilterSelect
                label="Variant"
                name="variant"
                all="All variants"
                options={read.variants.map((id) => ({ id, name: id }))}
                query={{ ...query, suite }}
              />
            )}
          </>
        )
      }
    >
      {read?.points.some(({ series }) => series.length > 0) ? (
        <Charts history={read} query={{ ...query, suite }} />
      ) : (
        <Panel>
          <Nothing history={history} query={query} />
        </Panel>
      )}
    </SuitesPage>
  );
}

function Charts({ history, query }: { history: History; query: Query }): ReactNode {
  const { points, unfinished } = history;
  const criteria = [
    ...new Set(points.flatMap(({ series }) => series.flatMap((each) => each.criteria.map(({ id }) => id)))),
  ];
  const rates = passRateLines(points);
  const scores = scoreLines(points, query.criterion);
  const batches = points.map(({ id, name, createdAt }) => ({ id, name, createdAt }));
  const picker = criteria.length > 0 && (
    <FilterSelect
      label="Criterion"
      name="criterion"
      all="Composite"
      options={criteria.map((id) => ({ id, name: id }))}
      query={query}
    />
  );
  return (
    <>
      <div className="grid gap-4 xl:grid-cols-2">
        <Card title="Pass rate">
          <HistoryChart batches={batches} lines={rates} unit="share" />
        </Card>
        <Card title="Score" aside={picker}>
          {scores.length > 0 ? (
            <HistoryChart batches={batches} lines={inColoursOf(rates, scores)} unit="score" />
          ) : (
            <CardNote>No judge has scored this here. Choose a judge for the next batch.</CardNote>
          )}
        </Card>
      </div>
      <CasesCard history={history} query={query} />
      <PointsCard
        points={points}
        query={query}
        aside={unfinished > 0 && `Leaves out ${plural(unfinished, "unfinished batch", "unfinished batches")}`}
      />
    </>
  );
}

function Nothing({ history, query }: { history: History | string; query: Query }): ReactNode {
  if (typeof history === "string") return <UnreadableFilters problem={history} path="/history" />;
  const suite = history.suiteId ?? undefined;
  if (query.model || query.variant || query.case) {
    return (
      <EmptyState title="No finished batch matches" text="Try another model or variant, or all cases.">
        <ButtonLink href={withQuery("/history", { suite })}>Clear the filters</ButtonLink>
      </EmptyState>
    );
  }
  return (
    <EmptyState title="No history yet" text="Each finished batch of a saved suite adds a point.">
      {history.unfinished > 0 ? (
        <ButtonLink href={withQuery("/batches", { suite })}>See the unfinished batches</ButtonLink>
      ) : (
        <ButtonLink href="/suites">Go to the suites</ButtonLink>
      )}
    </EmptyState>
  );
}
