import type { ReactNode } from "react";
import { BudgetWarnings } from "@/features/costs/budget-warnings";
import { WorkerWarning } from "@/features/shell/worker-warning";
import { readQuery, type ScreenProps } from "@/host/query";
import { requireSession } from "@/host/session";
import { EmptyState } from "@/ui/empty-state";
import { Notice } from "@/ui/notice";
import { Page } from "@/ui/page";
import { Segments } from "@/ui/segments";
import { earlierRun } from "./earlier-run";
import { NewRunForm } from "./new-run-form";

export async function NewRunScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const { mode, from } = await readQuery(props);
  const verifying = mode === "verify";
  if (session.actor.role === "viewer")
    return (
      <Page title="New run">
        <EmptyState title="Viewers cannot start runs" text="Ask an admin for the member role." />
      </Page>
    );
  const [detail, projects] = await Promise.all([from ? session.run(from) : null, session.projects()]);
  const segments = [
    { href: "/new", label: "Run a task", current: !verifying },
    { href: "/new?mode=verify", label: "Verify an output", current: verifying },
  ];
  return (
    <Page title="New run" tabs={<Segments label="Kind of run" segments={segments} />}>
      <WorkerWarning />
      <BudgetWarnings />
      <Notice tone="warning">{from && !detail && "The run to start from was not found."}</Notice>
      <NewRunForm
        verifying={verifying}
        modelList={await session.models()}
        verifiers={session.verifiers()}
        projects={projects}
        earlier={detail && (await earlierRun(detail, projects))}
      />
    </Page>
  );
}
