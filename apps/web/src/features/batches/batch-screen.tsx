import { plural } from "@crosscheck/core/text/format";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { WorkerWarning } from "@/features/shell/worker-warning";
import { readQuery, type ScreenProps } from "@/host/query";
import { requireSession } from "@/host/session";
import { AutoRefresh } from "@/ui/auto-refresh";
import { Notice } from "@/ui/notice";
import { BatchFigures } from "./batch-figures";
import { BatchHeader } from "./batch-header";
import { BatchProgress } from "./batch-progress";
import { isLive, refreshSeconds } from "./batch-status";
import { GridCard } from "./grid-card";
import { ProducersCard } from "./producers-card";

export async function BatchScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const [{ id = "" }, query] = await Promise.all([props.params, readQuery(props)]);
  const detail = await session.batchDetail(id);
  const [grid, projects] = await Promise.all([session.batchGrid(id, query), session.projects()]);
  if (!detail || grid === null) notFound();
  const { batch, abandoned } = detail;
  return (
    <div className="space-y-4">
      <BatchHeader
        detail={detail}
        canAct={session.actor.role !== "viewer"}
        showProject={projects.length > 1}
      />
      {isLive(batch) && <AutoRefresh seconds={refreshSeconds(batch.size)} />}
      {isLive(batch) && !batch.recorded && <WorkerWarning />}
      {abandoned && (
        <Notice tone="warning">
          {`The command that recorded this batch has sent nothing for over an hour, and ${plural(batch.missing, "run")} never came.`}
        </Notice>
      )}
      <BatchProgress detail={detail} />
      <BatchFigures batch={batch} />
      <ProducersCard detail={detail} />
      <GridCard detail={detail} grid={grid} query={query} />
    </div>
  );
}
