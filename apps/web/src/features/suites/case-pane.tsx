import type { ReactNode } from "react";
import { ButtonLink } from "@/ui/button";
import { Panel } from "@/ui/card";
import { EmptyState } from "@/ui/empty-state";
import { CaseEditor } from "./case-editor";
import { CasePreview } from "./case-preview";
import { Columns } from "./columns";
import { SourceCard } from "./source-card";
import { type PaneProps, suiteLink } from "./suite-link";

export async function CasePane({ session, head, query, canEdit }: PaneProps): Promise<ReactNode> {
  const entry = query.case ? await session.suiteCase(head, query.case) : null;
  if (canEdit && (entry || !query.case))
    return <CaseEditor key={entry?.id} head={head} entry={entry} verifiers={session.verifiers()} />;
  if (entry) {
    return (
      <Columns aside={<CasePreview settings={head.settings} entry={entry} />}>
        <SourceCard title={`Case ${entry.id}`} value={entry} />
      </Columns>
    );
  }
  return (
    <Panel>
      <EmptyState
        title={`Version ${head.version} has no such case`}
        text="It may have been removed, or given another id."
      >
        <ButtonLink href={suiteLink(head)}>See the cases</ButtonLink>
      </EmptyState>
    </Panel>
  );
}
