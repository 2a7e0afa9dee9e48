import type { ReactNode } from "react";
import { CasePreview } from "./case-preview";
import { Columns } from "./columns";
import { SettingsEditor } from "./settings-editor";
import { SourceCard } from "./source-card";
import type { PaneProps } from "./suite-link";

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
