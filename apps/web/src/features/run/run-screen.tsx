import { resultOf } from "@crosscheck/core/run/result";
import type { RunDetail, StoredRun } from "@crosscheck/server/runs/get-run";
import clsx from "clsx";
import { Pencil } from "lucide-react";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { ResumeRun } from "@/features/costs/resume-run";
import { DraftCard } from "@/features/draft/draft-card";
import { WorkerWarning } from "@/features/shell/worker-warning";
import { TimelineCard } from "@/features/transcript/timeline-card";
import { readQuery, type ScreenProps, withQuery } from "@/host/query";
import { requireSession } from "@/host/session";
import { AutoRefresh } from "@/ui/auto-refresh";
import { ButtonLink } from "@/ui/button";
import { EmptyState } from "@/ui/empty-state";
import { Notice } from "@/ui/notice";
import { CallsCard } from "./calls-card";
import { CommentsCard } from "./comments-card";
import { CompareCard } from "./compare-card";
import { FilesCard } from "./files-card";
import { LiveReply } from "./live-reply";
import { PlanningCard } from "./planning-card";
import { RunHeader } from "./run-header";
import { ScoresCard } from "./scores-card";
import { Stages } from "./stages";

export async function RunScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const [{ id = "" }, query] = await Promise.all([props.params, readQuery(props)]);
  const [detail, projects] = await Promise.all([session.run(id, Number(query.attempt)), session.projects()]);
  if (!detail) notFound();
  if (query.reveal !== "true" && (await session.isWithheld(id))) return <WithheldRun detail={detail} />;
  const { run, drafts } = detail;
  const item = detail.itemId && (await session.item(detail.itemId));
  const live = run.status === "queued" || run.status === "running";
  const numbered = (number: unknown): (typeof drafts)[number] | undefined =>
    drafts.find((draft) => draft.number === Number(number));
  const draft = numbered(query.draft) ?? numbered(run.draft) ?? drafts.at(-1);
  const canAct = session.actor.role !== "viewer" && (detail.purpose === "work" || detail.run.live);
  const planner = <PlanningCard planning={detail.planning} />;
  const calls = run.calls.length > 0 && <CallsCard calls={run.calls} />;
  return (
    <div className="space-y-4">
      <RunHeader detail={detail} canAct={canAct} showProject={projects.length > 1} />
      {live && <WorkerWarning />}
      {live && <AutoRefresh seconds={10} />}
      {run.warnings.length > 0 && (
        <Notice tone="warning">
          {run.warnings.map((warning) => (
            <span key={warning} className="block">
              {warning}
            </span>
          ))}
        </Notice>
      )}
      {canAct && resultOf(run) === "unchecked" && <WayForward run={run} given={detail.given} />}
      <ResumeRun run={run} />
      <Stages detail={detail} />
      {live && (
        <LiveReply runId={run.id} call={run.calls.find(({ status }) => status === "pending") ?? null} />
      )}
      {draft && (
        <CompareCard
          plan={detail.plan}
          draft={draft}
          numbered={drafts.length > 1}
          judging={live && run.judge !== null}
        />
      )}
      {draft ? (
        <div className={clsx("grid items-start gap-4", run.judge && "xl:grid-cols-[minmax(0,1fr)_21rem]")}>
          <div className="min-w-0 space-y-4">
            <DraftCard detail={detail} draft={draft} query={query} />
            <TimelineCard
              brief={{
                task: run.task,
                system: detail.system ?? undefined,
                context: detail.context,
                messages: detail.messages,
              }}
              draft={draft}
            />
            {draft.files.length > 0 && <FilesCard run={run} draft={draft} />}
            {planner}
            {calls}
          </div>
          {run.judge && <ScoresCard draft={draft} drafts={drafts} mark={detail.settings} running={live} />}
        </div>
      ) : (
        <>
          {planner}
          {calls}
        </>
      )}
      {item && <CommentsCard item={item} />}
    </div>
  );
}

/** Under an unchecked verdict. The same run again would end the same, so the way on is to change its plan. */
function WayForward({ run, given }: { run: StoredRun; given: boolean }): ReactNode {
  const canWaive = run.demands.some(({ checkedBy }) => checkedBy === null);
  return (
    <section
      aria-label="What to do next"
      className="flex flex-wrap items-center gap-x-6 gap-y-3 rounded-lg border bg-surface px-4 py-3"
    >
      <p className="min-w-48 flex-1 text-sm text-muted">
        Nothing was found wrong, but a pass needs more than that. In the form you can add a check
        {canWaive && ", waive a demand"} or pick {run.judge ? "another" : "a"} judge.
      </p>
      <ButtonLink
        variant="primary"
        href={withQuery("/new", { mode: given ? "verify" : undefined, from: run.id })}
      >
        <Pencil /> Open in the form
      </ButtonLink>
    </section>
  );
}

function WithheldRun({ detail: { run, itemId } }: { detail: RunDetail }): ReactNode {
  return (
    <EmptyState
      title="This run awaits a blind review"
      text="Its verdict shows once someone has called the work good or bad."
    >
      <ButtonLink variant="primary" href={itemId ? `/review?item=${itemId}` : "/review?cause=blind"}>
        Review it
      </ButtonLink>
      <ButtonLink href={`/runs/${run.id}?reveal=true`}>Show it anyway</ButtonLink>
    </EmptyState>
  );
}
