import type { BatchPage } from "@crosscheck/server/batches/list-batches";
import type { ReactNode } from "react";
import { WorkerWarning } from "@/features/shell/worker-warning";
import { SuitesPage } from "@/features/suites/suites-page";
import { type Query, readQuery, type ScreenProps, withQuery } from "@/host/query";
import { requireSession } from "@/host/session";
import { ButtonLink } from "@/ui/button";
import { Panel } from "@/ui/card";
import { EmptyState, UnreadableFilters } from "@/ui/empty-state";
import { FilterSelect, ProjectFilter } from "@/ui/filter-select";
import { Pager } from "@/ui/pager";
import { BatchList } from "./batch-list";

export async function BatchesScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const query = await readQuery(props);
  const [page, suites, projects] = await Promise.all([
    session.batches(query),
    session.suitesRun(),
    session.projects(),
  ]);
  const listed = typeof page === "string" ? null : page;
  return (
    <SuitesPage
      current="batches"
      suite={query.suite}
      aside={
        <>
          {suites.length > 0 && (
            <FilterSelect label="Suite" name="suite" all="Any suite" options={suites} query={query} />
          )}
          <ProjectFilter projects={projects} query={query} />
          {listed?.items[0] && (
            <ButtonLink href={withQuery("/batches/compare", { candidate: listed.items[0].id })}>
              Compare
            </ButtonLink>
          )}
          {session.actor.role !== "viewer" && (
            <ButtonLink href={withQuery("/batches/new", { suite: query.suite })} variant="primary">
              New batch
            </ButtonLink>
          )}
        </>
      }
    >
      <WorkerWarning />
      <Panel>
        <Results page={page} query={query} />
      </Panel>
      <Pager path="/batches" query={query} nextCursor={listed?.nextCursor ?? null} />
    </SuitesPage>
  );
}

function Results({ page, query }: { page: BatchPage | string; query: Query }): ReactNode {
  if (typeof page === "string") return <UnreadableFilters problem={page} path="/batches" />;
  if (page.items.length > 0) return <BatchList batches={page.items} />;
  if (Object.keys(query).length > 0) {
    return (
      <EmptyState title="No batch matches" text="Nothing has been run here yet.">
        <ButtonLink href="/batches">Show all batches</ButtonLink>
      </EmptyState>
    );
  }
  return (
    <EmptyState title="No batches yet" text="A batch runs every case of a suite, on one model or on several.">
      <ButtonLink href="/suites">Go to the suites</ButtonLink>
    </EmptyState>
  );
}
