import { plural } from "@crosscheck/core/text/format";
import type { SuiteSummary } from "@crosscheck/server/suites/find-suite";
import type { SuitePage } from "@crosscheck/server/suites/list-suites";
import { Upload } from "lucide-react";
import type { ReactNode } from "react";
import { type Query, readQuery, type ScreenProps, withQuery } from "@/host/query";
import { requireSession } from "@/host/session";
import { ButtonLink } from "@/ui/button";
import { Panel } from "@/ui/card";
import { EmptyState, UnreadableFilters } from "@/ui/empty-state";
import { ProjectFilter } from "@/ui/filter-select";
import { LinkRow } from "@/ui/link-row";
import { Pager } from "@/ui/pager";
import { SearchBox } from "@/ui/search-box";
import { Segments } from "@/ui/segments";
import { Time } from "@/ui/time";
import { NewSuite, StarterSuite } from "./new-suite";
import { SuitesPage } from "./suites-page";

export async function SuitesScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const query = await readQuery(props);
  const page = await session.suites(query);
  const canEdit = session.actor.role !== "viewer";
  const shelves = [undefined, "true"].map((archived) => ({
    label: archived ? "Archived" : "In use",
    href: withQuery("/suites", { q: query.q, project: query.project, archived }),
    current: (query.archived === "true") === (archived === "true"),
  }));
  return (
    <SuitesPage
      current="suites"
      aside={
        canEdit && (
          <>
            <ButtonLink href="/suites/import">
              <Upload /> Import
            </ButtonLink>
            <NewSuite />
          </>
        )
      }
    >
      <div className="flex gap-2 max-sm:flex-wrap">
        <SearchBox label="Search suites" query={query} />
        <ProjectFilter projects={await session.projects()} query={query} />
        <div className="shrink-0">
          <Segments label="Shown" segments={shelves} />
        </div>
      </div>
      <Panel>
        <Results page={page} query={query} canEdit={canEdit} />
      </Panel>
      <Pager
        path="/suites"
        query={query}
        nextCursor={typeof page === "string" ? null : page.nextCursor}
        labels={["First", "Next"]}
      />
    </SuitesPage>
  );
}

function Results({
  page,
  query,
  canEdit,
}: {
  page: SuitePage | string;
  query: Query;
  canEdit: boolean;
}): ReactNode {
  if (typeof page === "string") return <UnreadableFilters problem={page} path="/suites" />;
  if (page.items.length > 0) {
    return (
      <ul aria-label="Suites" className="divide-y">
        {page.items.map((suite) => (
          <SuiteRow key={suite.id} suite={suite} />
        ))}
      </ul>
    );
  }
  if (query.q) return <EmptyState title="No suite matches" text="Try another part of its name." />;
  if (query.project)
    return <EmptyState title="No suite in this project" text="Move one here from the menu on its page." />;
  if (query.archived === "true")
    return (
      <EmptyState title="Nothing is archived" text="An archived suite keeps its versions and its batches." />
    );
  return (
    <EmptyState
      title="No suites yet"
      text="A suite is a saved set of tasks. Run it again after changing a model or a prompt, and see what got better and what broke."
    >
      {canEdit && <StarterSuite />}
    </EmptyState>
  );
}

function SuiteRow({ suite }: { suite: SuiteSummary }): ReactNode {
  return (
    <LinkRow
      href={`/suites/${suite.id}`}
      className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4"
    >
      <span className="truncate font-medium">{suite.name}</span>
      <span className="text-right tabular-nums">{plural(suite.caseCount, "case")}</span>
      <span className="truncate text-muted">{suite.description}</span>
      <span className="text-right text-xs text-muted tabular-nums">
        Version {suite.version}
        <span className="max-sm:hidden"> by {suite.savedBy}</span>, <Time iso={suite.savedAt} />
      </span>
    </LinkRow>
  );
}
