import { formatNumber } from "@crosscheck/core/text/format";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { SuiteBatches } from "@/features/batches/suite-batches";
import { readQuery, type ScreenProps } from "@/host/query";
import { requireSession } from "@/host/session";
import { Segments } from "@/ui/segments";
import { CasesPane } from "./cases-pane";
import { CasePane, SettingsPane } from "./editor-panes";
import { SuiteHeader } from "./suite-header";
import { type PaneProps, suiteLink } from "./suite-link";
import { VersionsPane } from "./versions-pane";

const panes = { cases: CasesPane, settings: SettingsPane, versions: VersionsPane };

export async function SuiteScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const [{ id = "" }, query] = [await props.params, await readQuery(props)];
  if (query.version && !/^[1-9]\d{0,8}$/.test(query.version)) notFound();
  const head = await session.suite(id, query.version ? Number(query.version) : undefined);
  if (!head) notFound();

  const isMember = session.actor.role !== "viewer";
  const pane: PaneProps = {
    session,
    head,
    query,
    canEdit: isMember && !head.archived && head.version === head.latest,
  };
  const tab = query.tab === "settings" || query.tab === "versions" ? query.tab : "cases";
  const Pane = tab === "cases" && (query.case || query.add) ? CasePane : panes[tab];
  const count = (number: number): ReactNode => (
    <span className="text-xs text-muted tabular-nums">{formatNumber(number)}</span>
  );
  return (
    <div className="space-y-4">
      <SuiteHeader head={head} isMember={isMember} projects={await session.projects()} />
      <Segments
        label="Parts of the suite"
        segments={[
          { label: <>Cases {count(head.caseCount)}</>, href: suiteLink(head), current: tab === "cases" },
          { label: "Settings", href: suiteLink(head, { tab: "settings" }), current: tab === "settings" },
          {
            label: <>Versions {count(head.latest)}</>,
            href: suiteLink(head, { tab: "versions" }),
            current: tab === "versions",
          },
        ]}
      />
      {Pane === CasesPane && head.caseCount > 0 && <SuiteBatches suiteId={head.id} />}
      <Pane {...pane} />
    </div>
  );
}
