import type { RunPage } from "@crosscheck/server/runs/list-runs";
import type { ReactNode } from "react";
import { WorkerWarning } from "@/features/shell/worker-warning";
import { type Query, readQuery, type ScreenProps } from "@/host/query";
import { requireSession } from "@/host/session";
import { ButtonLink } from "@/ui/button";
import { Panel } from "@/ui/card";
import { EmptyState, UnreadableFilters } from "@/ui/empty-state";
import { Page } from "@/ui/page";
import { Pager } from "@/ui/pager";
import { RunFilters } from "./run-filters";
import { RunList } from "./run-list";

export async function RunsScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const query = await readQuery(props);
  const [page, models, projects, tags] = await Promise.all([
    session.runs(query),
    session.usedModels(),
    session.projects(),
    session.tags(),
  ]);
  const batch = query.batch ? await session.batch(query.batch) : null;
  const nextCursor = typeof page === "string" ? null : page.nextCursor;
  return (
    <Page
      title="Runs"
      aside={
        session.actor.role !== "viewer" && (
          <ButtonLink href="/new" variant="primary">
            New run
          </ButtonLink>
        )
      }
    >
      <WorkerWarning />
      <RunFilters query={query} models={models} projects={projects} tags={tags} batchName={batch?.name} />
      <Panel>
        <Results page={page} query={query} />
      </Panel>
      <Pager path="/runs" query={query} nextCursor={nextCursor} />
    </Page>
  );
}

function Results({ page, query }: { page: RunPage | string; query: Query }): ReactNode {
  if (typeof page === "string") return <UnreadableFilters problem={page} path="/runs" />;
  if (page.items.length > 0) return <RunList runs={page.items} />;
  if (Object.keys(query).length > 0)
    return (
      <EmptyState title="No run matches" text="Try other words, or fewer filters.">
        <ButtonLink href="/runs">Clear the filters</ButtonLink>
      </EmptyState>
    );
  return (
    <EmptyState
      title="No runs yet"
      text="Run a task on a model, or verify an output that was made elsewhere."
    >
      <ButtonLink href="/new?mode=verify">Verify an output</ButtonLink>
    </EmptyState>
  );
}
