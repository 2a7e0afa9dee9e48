import { yamlText } from "@crosscheck/core/suites/suite-yaml";
import type { ReactNode } from "react";
import { ButtonLink } from "@/ui/button";
import { Card, CardNote, Panel } from "@/ui/card";
import { EmptyState } from "@/ui/empty-state";
import { CaseEditor } from "./case-editor";
import { CasePreview } from "./case-preview";
import { Columns } from "./columns";
import { SettingsEditor } from "./settings-editor";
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

export async function SettingsPane({ session, head, canEdit }: PaneProps): Promise<ReactNode> {
  const first = await session.suiteCase(head);
  const sample = first && { ...first, context: null, output: null, files: null };
  if (canEdit)
    return (
      <SettingsEditor
        head={head}
        sample={sample}
        verifiers={session.verifiers()}
        rubrics={(await session.rubrics()).map(({ rubric }) => rubric.id)}
      />
    );
  return (
    <Columns aside={<CasePreview title="One case, as it runs" settings={head.settings} entry={sample} />}>
      <SourceCard title="Settings" value={head.settings} />
    </Columns>
  );
}

/** A part of a suite as its file has it, for those who may not change it. */
function SourceCard({ title, value }: { title: string; value: object }): ReactNode {
  return (
    <Card title={title}>
      {Object.keys(value).length > 0 ? (
        <pre className="p-4 font-mono text-xs leading-5 whitespace-pre-wrap">{yamlText(value)}</pre>
      ) : (
        <CardNote>Nothing is set.</CardNote>
      )}
    </Card>
  );
}
