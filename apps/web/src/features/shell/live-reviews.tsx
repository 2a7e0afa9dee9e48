"use client";

import { formatNumber } from "@crosscheck/core/text/format";
import type { Counts } from "@crosscheck/server/reviews/inbox";
import type { ReviewUpdate } from "@crosscheck/server/reviews/watch-reviews";
import { createContext, type ReactNode, use, useEffect, useEffectEvent, useMemo, useState } from "react";
import { api } from "@/host/api";
import { useEventStream } from "@/host/use-event-stream";

type Listener = (update: ReviewUpdate) => void;

interface Live extends Counts {
  refused: boolean;
  listeners: Set<Listener>;
}

const LiveContext = createContext<Live>({ open: 0, unread: 0, refused: false, listeners: new Set() });

/** One connection for all that follows the review queue in this tab. */
export function LiveReviews({
  counts: initial,
  children,
}: {
  counts: Counts;
  children: ReactNode;
}): ReactNode {
  const [open, setOpen] = useState(initial.open);
  const [unread, setUnread] = useState(initial.unread);
  const [listeners] = useState(() => new Set<Listener>());
  const refused = useEventStream(api.internal.review.updates, {}, (update) => {
    setOpen(update.open);
    setUnread(update.unread);
    for (const listener of listeners) listener(update);
  });
  // A new value while the page is still arriving makes React render it afresh instead of taking it over.
  const live = useMemo(() => ({ open, unread, refused, listeners }), [open, unread, refused, listeners]);
  return <LiveContext value={live}>{children}</LiveContext>;
}

export function useLiveReviews(onUpdate?: Listener): Omit<Live, "listeners"> {
  const { listeners, ...live } = use(LiveContext);
  const hear = useEffectEvent((update: ReviewUpdate) => onUpdate?.(update));
  useEffect(() => {
    const listener: Listener = (update) => hear(update);
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, [listeners]);
  return live;
}

/** A count for a link to the queue or the inbox. Nothing when it is zero. */
export function LiveCount({ of }: { of: keyof Counts }): ReactNode {
  const count = useLiveReviews()[of];
  if (count === 0) return null;
  return (
    <span
      className={`rounded-full px-1.5 text-xs tabular-nums ${of === "unread" ? "bg-accent text-on-accent" : "bg-line text-ink"}`}
    >
      {formatNumber(count)}
      <span className="sr-only"> {of}</span>
    </span>
  );
}
