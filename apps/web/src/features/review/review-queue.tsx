"use client";

import type { Actor } from "@crosscheck/server/platform/actor";
import type { ItemDetail } from "@crosscheck/server/reviews/get-item";
import type { QueueGroup, QueueView } from "@crosscheck/server/reviews/list-queue";
import type { Project } from "@crosscheck/server/team/projects";
import { Keyboard } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, send } from "@/host/api";
import { keptText } from "@/host/kept-text";
import type { Query } from "@/host/query";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { EmptyState } from "@/ui/empty-state";
import { Key } from "@/ui/key";
import { Notice } from "@/ui/notice";
import { LastDecision } from "./decision-bar";
import { canDecideGroup, GroupDialog } from "./group-dialog";
import { ItemPanes } from "./item-panes";
import { QueueFilters } from "./queue-filters";
import { QueueList } from "./queue-list";
import { ReasonDialog } from "./reason-dialog";
import { ReviewHeader } from "./review-header";
import { oncePerPress, ShortcutHelp, useShortcuts } from "./shortcuts";
import { noteKey, useUnrecorded } from "./unconfirmed";
import { useDecisions } from "./use-decisions";
import { useQueue } from "./use-queue";

interface ReviewQueueProps {
  filter: Query;
  initial: { queue: QueueView; item: ItemDetail | null };
  actor: Actor;
  members: Actor[];
  projects: Project[];
}

export function ReviewQueue({ filter, initial, actor, members, projects }: ReviewQueueProps): ReactNode {
  const queue = useQueue(filter, initial);
  const decisions = useDecisions(queue);

  const [help, setHelp] = useState(false);
  const [group, setGroup] = useState<QueueGroup | null>(null);
  const [groupNote, setGroupNote] = useState("");
  const taking = useAction();
  const canDecide = actor.role !== "viewer";
  const open = filter.status !== "decided";
  const { item, selectedId } = queue;

  const take = (): void =>
    taking.perform(async () => {
      const { id } = await send(api.internal.review.next.$post({ json: filter }));
      if (id === null) throw new Error("Every open item here is taken, or assigned to someone else.");
      return id;
    }, queue.select);
  const problem = queue.error ?? taking.error;
  const ownGroup = queue.view.groups.find(({ entries }) => entries.some(({ id }) => id === selectedId));
  const isOffered = ({ cause, verdict, like }: QueueGroup): boolean =>
    cause === group?.cause && verdict === group.verdict && like === group.like;
  const unrecorded = useUnrecorded();
  const offer = (chosen: QueueGroup): void => {
    // A note that was begun on one of its items is meant for all of them.
    const begun = chosen === ownGroup && selectedId && keptText(noteKey(selectedId)) !== "";
    setGroupNote(begun ? noteKey(selectedId) : `group-note-${chosen.verdict}-${chosen.like ?? chosen.cause}`);
    setGroup(chosen);
  };
  useShortcuts({
    j: () => queue.move(1),
    k: () => queue.move(-1),
    "?": () => setHelp(true),
    t: canDecide && open && take,
    u:
      canDecide &&
      (item?.ownReview && !item.prunedAt ? () => decisions.reopen(item, item.review) : decisions.undo),
    e: canDecide && ownGroup !== undefined && canDecideGroup(ownGroup) && (() => offer(ownGroup)),
  });

  return (
    <div
      data-wide
      {...oncePerPress}
      className="flex flex-col gap-4 xl:h-[calc(100dvh-3rem)] xl:[:not(:empty)+&]:h-[calc(100dvh-7.5rem)]"
    >
      <ReviewHeader current={open ? "queue" : "decided"}>
        <QueueFilters filter={filter} view={queue.view} members={members} projects={projects} />
        <Button variant="quiet" label="Keys (?)" className="max-md:hidden" onClick={() => setHelp(true)}>
          <Keyboard />
        </Button>
      </ReviewHeader>
      <Notice tone="warning">{!unrecorded.some((entry) => entry.problem === problem) && problem}</Notice>
      {selectedId === null ? (
        <div className="rounded-lg border bg-surface pb-4">
          <Nothing
            open={open}
            filtered={Object.entries(filter).some(([name, value]) => name !== "status" && value)}
          />
          <LastDecision decisions={decisions} />
        </div>
      ) : (
        <div className="grid min-h-0 flex-1 gap-3 xl:grid-cols-[15.5rem_minmax(0,1fr)_20rem] xl:grid-rows-[minmax(0,1fr)] 2xl:grid-cols-[19rem_minmax(0,1fr)_24rem]">
          <section
            aria-label="Queue"
            className="flex min-h-0 min-w-0 flex-col overflow-hidden rounded-lg border bg-surface max-xl:max-h-64"
          >
            <QueueList queue={queue} filter={filter} onDecideGroup={canDecide ? offer : null} />
            {canDecide && open && (
              <footer className="border-t p-1.5">
                <Button
                  variant="quiet"
                  className="w-full"
                  aria-keyshortcuts="t"
                  busy={taking.busy}
                  onClick={take}
                >
                  Take the next free item <Key>t</Key>
                </Button>
              </footer>
            )}
          </section>
          {item ? (
            <ItemPanes
              key={item.id}
              item={item}
              actor={actor}
              members={members}
              decisions={decisions}
              reload={() => queue.reload(item.id)}
            />
          ) : (
            <div
              role="status"
              aria-label="Loading"
              className="min-h-64 rounded-lg bg-sunken motion-safe:animate-pulse xl:col-span-2"
            />
          )}
        </div>
      )}
      {decisions.pending && (
        <ReasonDialog pending={decisions.pending} onConfirm={decisions.confirm} onClose={decisions.cancel} />
      )}
      {group && (
        <GroupDialog
          group={group}
          filter={filter}
          textKey={groupNote}
          onChanged={() =>
            queue
              .reloadList()
              .then((view) =>
                setGroup((now) => now && (view?.groups.find(isOffered) ?? { ...now, count: 0, taken: 0 })),
              )
          }
          onClose={() => setGroup(null)}
          onDecided={queue.restart}
        />
      )}
      {help && <ShortcutHelp onClose={() => setHelp(false)} />}
    </div>
  );
}

function Nothing({ open, filtered }: { open: boolean; filtered: boolean }): ReactNode {
  if (filtered) return <EmptyState title="No item matches" text="Try fewer filters." />;
  if (!open)
    return (
      <EmptyState
        title="Nothing has been decided yet"
        text="Decisions are listed here, newest first, and each can be reopened."
      />
    );
  return (
    <EmptyState
      title="Nothing to review"
      text="Every failed or inconclusive run appears here as it ends, with a random share of the passes."
    />
  );
}
