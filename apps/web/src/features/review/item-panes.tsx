import { demandsOf } from "@crosscheck/core/judge/coverage";
import type { Actor } from "@crosscheck/server/platform/actor";
import type { Place } from "@crosscheck/server/reviews/comments";
import type { ItemDetail } from "@crosscheck/server/reviews/get-item";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Comments } from "@/features/comments/comments";
import { useSelectedPlace } from "@/features/comments/use-selected-place";
import { DraftBody, draftViews } from "@/features/draft/draft-body";
import { DraftLabel } from "@/features/draft/draft-label";
import { PrunedNote } from "@/features/draft/pruned-note";
import { TaskText } from "@/features/run/task-text";
import { TimelineCard } from "@/features/transcript/timeline-card";
import { api, send } from "@/host/api";
import { useAction } from "@/host/use-action";
import { Notice } from "@/ui/notice";
import { Segments } from "@/ui/segments";
import { DecisionBar } from "./decision-bar";
import { EvidencePane } from "./evidence-pane";
import { ItemHeader } from "./item-header";
import { useShortcuts } from "./shortcuts";
import type { Decisions } from "./use-decisions";

interface ItemPanesProps {
  item: ItemDetail;
  actor: Actor;
  members: Actor[];
  decisions: Decisions;
  reload(): Promise<unknown>;
}

const keepClaimSeconds = 40;

/** The work in the middle and the evidence on the right. */
export function ItemPanes({ item, actor, members, decisions, reload }: ItemPanesProps): ReactNode {
  const router = useRouter();
  const [pickedDraft, pickDraft] = useState<number | null>(null);
  const [pickedView, pickView] = useState("rendered");
  const body = useRef<HTMLDivElement>(null);
  const assigning = useAction();
  const { id, drafts, machine } = item;
  const canDecide = actor.role !== "viewer";

  const draft = drafts.find(({ number }) => number === (pickedDraft ?? item.delivered)) ?? drafts.at(-1);
  // What the judge answered for would give a blind item away.
  const demands = machine ? demandsOf(item.plan, draft?.score ?? false) : [];
  const previous = (draft && drafts[draft.number - 2]) ?? item.sentBackDraft;
  const { views, view } = draftViews(previous, pickedView);
  const ownNumber = draft?.number === item.delivered ? null : (draft?.number ?? null);
  const [selection, clearSelection] = useSelectedPlace(body, ownNumber);
  const isHere = (place: Place): boolean => (place.draft ?? item.delivered) === draft?.number;
  const spans = item.comments.flatMap(({ span, author, text }) =>
    span && isHere(span) ? [{ ...span, title: `${author}: ${text}` }] : [],
  );

  const assign = (assigneeId: string | null): void =>
    assigning.perform(() =>
      send(api.internal.items[":id"].assignee.$put({ param: { id }, json: { assigneeId } })).then(reload),
    );
  const focus = (field: string) => (): void => document.getElementById(field)?.focus();
  useShortcuts({
    v: () => pickView(views[(views.indexOf(view) + 1) % views.length] ?? view),
    d: draft !== undefined && (() => pickDraft((draft.number % drafts.length) + 1)),
    o: machine !== null && (() => router.push(`/runs/${machine.runId}?attempt=${item.attempt}`)),
    ...(canDecide && {
      g: () => decisions.decide("good"),
      b: () => decisions.decide("bad"),
      s: () => decisions.decide("bad", true),
      n: focus("decision-note"),
      c: focus("new-comment"),
      a: () => assign(item.assigneeId === actor.id ? null : actor.id),
    }),
  });

  // Both are courtesies: if one fails, a claim lapses or a message stays unread.
  const claimed = item.claimer?.id === actor.id;
  useEffect(() => {
    if (!claimed) return;
    const timer = setInterval(
      () => document.hidden || send(api.internal.items[":id"].claim.$put({ param: { id } })).catch(() => {}),
      keepClaimSeconds * 1000,
    );
    return () => clearInterval(timer);
  }, [claimed, id]);
  useEffect(() => {
    if (item.unread && !document.hidden)
      send(api.internal.inbox.read.$post({ json: { itemId: item.id } })).catch(() => {});
  }, [item]);

  return (
    <>
      <section aria-label="Work" className="flex min-h-0 min-w-0 flex-col rounded-lg border bg-surface">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
        <div tabIndex={0} className="relative min-h-0 flex-1 overflow-y-auto rounded-t-lg -outline-offset-2">
          <div className="space-y-2 border-b p-4">
            <ItemHeader item={item} actor={actor} members={members} onAssign={canDecide ? assign : null} />
            <Notice>{assigning.error}</Notice>
            <TaskText
              task={item.task}
              system={item.system}
              demands={demands}
              context={item.context}
              notes={item.notes}
            />
          </div>
          {item.prunedAt ? (
            <div className="border-b">
              <PrunedNote at={item.prunedAt} />
            </div>
          ) : draft ? (
            <div ref={body} className="border-b">
              <div className="flex flex-wrap gap-2 px-4 pt-3">
                {drafts.length > 1 && (
                  <Segments
                    label="Drafts"
                    segments={drafts.map((other) => ({
                      onSelect: () => pickDraft(other.number),
                      current: other === draft,
                      label: <DraftLabel draft={other} delivered={other.number === item.delivered} />,
                    }))}
                  />
                )}
                <Segments
                  label="View"
                  segments={views.map((name) => ({
                    onSelect: () => pickView(name),
                    current: name === view,
                    label: <span className="capitalize">{name}</span>,
                  }))}
                />
              </div>
              <DraftBody plan={item.plan} draft={draft} previous={previous} view={view} comments={spans} />
            </div>
          ) : (
            <p className="border-b p-4 text-sm text-muted">The attempt ended before there was a draft.</p>
          )}
          {draft && <TimelineCard key={draft.number} brief={item} draft={draft} className="m-4" />}
          <Comments
            item={item}
            members={members}
            canComment={canDecide}
            selection={selection}
            clearSelection={clearSelection}
            onPosted={reload}
          />
        </div>
        <DecisionBar item={item} decisions={decisions} canDecide={canDecide} reload={reload} />
      </section>
      <EvidencePane item={item} draft={draft} />
    </>
  );
}
