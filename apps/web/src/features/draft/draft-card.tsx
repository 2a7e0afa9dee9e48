import type { DraftState } from "@crosscheck/core/run/run-state";
import type { RunDetail } from "@crosscheck/server/runs/get-run";
import type { ReactNode } from "react";
import { type Query, withQuery } from "@/host/query";
import { Card } from "@/ui/card";
import { Segments } from "@/ui/segments";
import { DraftBody, draftViews } from "./draft-body";
import { DraftLabel } from "./draft-label";
import { PrunedNote } from "./pruned-note";

export function DraftCard({
  detail,
  draft,
  query,
}: {
  detail: RunDetail;
  draft: DraftState;
  query: Query;
}): ReactNode {
  const { run, drafts, sentBack } = detail;
  const previous = drafts[draft.number - 2] ?? sentBack?.previous ?? null;
  const { views, view } = draftViews(previous, query.view);
  const link = (number: number, name: string): string =>
    withQuery(`/runs/${run.id}`, {
      attempt: query.attempt,
      reveal: query.reveal,
      draft: String(number),
      view: name,
    });
  const draftSegments = drafts.map((other) => ({
    href: link(other.number, view),
    current: other === draft,
    label: <DraftLabel draft={other} delivered={other.number === run.draft && run.verdict !== null} />,
  }));
  const viewSegments = views.map((name) => ({
    href: link(draft.number, name),
    current: name === view,
    label: <span className="capitalize">{name}</span>,
  }));
  return (
    <Card
      title={detail.given ? "Output" : "Draft"}
      aside={
        <>
          {drafts.length > 1 && <Segments label="Drafts" segments={draftSegments} />}
          {!run.prunedAt && <Segments label="View" segments={viewSegments} />}
        </>
      }
    >
      {run.prunedAt ? (
        <PrunedNote at={run.prunedAt} />
      ) : (
        <DraftBody plan={run.plan} draft={draft} previous={previous} view={view} />
      )}
    </Card>
  );
}
