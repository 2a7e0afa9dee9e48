import { resultOf } from "@crosscheck/core/run/result";
import { formatNumber } from "@crosscheck/core/text/format";
import type { QueueEntry, QueueGroup } from "@crosscheck/server/reviews/list-queue";
import clsx from "clsx";
import { EyeOff, MessageSquare } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useCauseLabel } from "@/features/runs/cause-label";
import { type Query, withQuery } from "@/host/query";
import { Link } from "@/ui/link";
import { StatusIcon } from "@/ui/status";
import { WithCode } from "@/ui/with-code";
import { canDecideGroup } from "./group-dialog";
import { OutcomeTag } from "./outcome-tag";
import type { Queue } from "./use-queue";

const moreRow =
  "block w-full border-b px-3 py-2 text-left text-xs text-muted -outline-offset-2 hover:bg-sunken";

export function QueueList({
  queue,
  filter,
  onDecideGroup,
}: {
  queue: Queue;
  filter: Query;
  onDecideGroup: ((group: QueueGroup) => void) | null;
}): ReactNode {
  const causeLabel = useCauseLabel();
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto text-sm">
      {queue.entries.length === 0 && <p className="p-3 text-muted">Nothing else is listed here.</p>}
      {queue.view.groups.map((group) => (
        <div key={`${group.verdict} ${group.like ?? group.cause}`}>
          <div className="sticky top-0 z-10 flex h-8 items-center gap-1.5 border-b bg-sunken px-3 text-xs">
            {group.verdict && <StatusIcon status={resultOf(group) ?? group.verdict} />}
            {group.cause === "blind" && <EyeOff className="size-3.5 text-muted" />}
            <h2 className="truncate font-semibold">
              {causeLabel(group.cause)}
              {group.like && <span className="font-normal text-muted">, live</span>}
              {resultOf(group) === "inconclusive" && (
                <span className="font-normal text-muted">, inconclusive</span>
              )}
            </h2>
            <span className="text-muted tabular-nums">{formatNumber(group.count)}</span>
            {onDecideGroup && canDecideGroup(group) && (
              <button
                type="button"
                className="link ml-auto shrink-0"
                aria-label={`Decide all: ${causeLabel(group.cause)}`}
                onClick={() => onDecideGroup(group)}
              >
                Decide all
              </button>
            )}
          </div>
          <ul>
            {group.entries.map((entry) => (
              <Entry
                key={entry.id}
                entry={entry}
                selected={entry.id === queue.selectedId}
                onSelect={() => queue.select(entry.id)}
              />
            ))}
          </ul>
          {group.like && !filter.like && group.count > 1 && (
            <Link href={withQuery("/review", { ...filter, like: group.like })} className={moreRow}>
              Look through all {formatNumber(group.count)} from {group.model}
            </Link>
          )}
          {(!group.like || filter.like) && group.count > group.entries.length && (
            <button type="button" className={moreRow} onClick={queue.showMore}>
              Show more of the other {formatNumber(group.count - group.entries.length)}
            </button>
          )}
        </div>
      ))}
    </div>
  );
}

function Entry({
  entry,
  selected,
  onSelect,
}: {
  entry: QueueEntry;
  selected: boolean;
  onSelect(): void;
}): ReactNode {
  const { title, reason, verdict, caveat, outcome, assignee, claimer, comments } = entry;
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (selected) row.current?.scrollIntoView({ block: "nearest" });
  }, [selected]);
  const who = claimer ? `${claimer} is on it` : assignee && `For ${assignee}`;
  return (
    <li ref={row} className="scroll-mt-8 border-b">
      <button
        type="button"
        aria-current={selected || undefined}
        // One stop for the whole list: j and k move within it.
        tabIndex={selected ? 0 : -1}
        onClick={onSelect}
        className={clsx(
          "block w-full border-l-2 py-2 pr-3 pl-2.5 text-left -outline-offset-2",
          selected ? "border-accent bg-accent-soft" : "border-transparent hover:bg-sunken",
        )}
      >
        <span className="block truncate font-medium">{title}</span>
        <span className="block truncate text-xs text-muted">
          <WithCode text={reason ?? "Verdict hidden until you answer"} />
        </span>
        {(outcome || who || comments > 0) && (
          <span className="mt-1 flex items-center gap-2 text-xs text-muted">
            {outcome && verdict && (
              <>
                <StatusIcon status={resultOf(entry) ?? verdict} />
                <OutcomeTag outcome={outcome} verdict={verdict} />
              </>
            )}
            <span className="truncate">{outcome ? caveat : who}</span>
            {comments > 0 && (
              <span className="ml-auto flex items-center gap-1">
                <MessageSquare className="size-3" /> {comments}
                <span className="sr-only"> comments</span>
              </span>
            )}
          </span>
        )}
      </button>
    </li>
  );
}
