import { Plus, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/ui/button";
import { Panel } from "@/ui/card";
import { EmptyState } from "@/ui/empty-state";
import { Pager } from "@/ui/pager";
import { SearchBox } from "@/ui/search-box";
import { CaseList } from "./case-list";
import { type PaneProps, suiteLink } from "./suite-link";

export async function CasesPane({ session, head, query, canEdit }: PaneProps): Promise<ReactNode> {
  const page = await session.suiteCases(head, query);
  const actions = canEdit && (
    <>
      <ButtonLink href={`/suites/import?suite=${head.id}`}>
        <Upload /> Import
      </ButtonLink>
      <ButtonLink href={suiteLink(head, { add: "case" })}>
        <Plus /> Add a case
      </ButtonLink>
    </>
  );
  if (head.caseCount === 0) {
    return (
      <Panel>
        <EmptyState
          title="No cases yet"
          text="Write one, import a spreadsheet, or choose Save as case on any run or review."
        >
          {actions}
        </EmptyState>
      </Panel>
    );
  }
  return (
    <>
      <div className="flex flex-wrap gap-2">
        <div className="flex min-w-64 flex-1">
          <SearchBox label="Search cases" query={query} />
        </div>
        {actions}
      </div>
      <Panel>
        {page.items.length > 0 ? (
          <CaseList key={head.version} head={head} cases={page.items} canEdit={canEdit} />
        ) : (
          <EmptyState
            title="No case matches"
            text="The search covers ids, variables and the start of each task."
          />
        )}
      </Panel>
      <Pager
        path={`/suites/${head.id}`}
        query={query}
        nextCursor={page.nextCursor}
        labels={["First", "Next"]}
      />
    </>
  );
}
