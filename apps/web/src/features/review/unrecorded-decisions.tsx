"use client";

import { X } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { useLiveReviews } from "@/features/shell/live-reviews";
import { api, send } from "@/host/api";
import { keepText, keptText } from "@/host/kept-text";
import { Button } from "@/ui/button";
import { Link } from "@/ui/link";
import { Notice } from "@/ui/notice";
import { inFlight, noteKey, openQueue, setUnconfirmed, type Unconfirmed, useUnrecorded } from "./unconfirmed";

/** Tells, on whatever page the reviewer has moved on to, of decisions that were not recorded. */
export function UnrecordedDecisions(): ReactNode {
  return (
    <div className="sticky top-2 z-30 mb-4 space-y-2 empty:hidden">
      {useUnrecorded().map((entry) => (
        <Unrecorded key={entry.id} {...entry} />
      ))}
    </div>
  );
}

function Unrecorded({ id, what, outcome, problem }: Unconfirmed): ReactNode {
  async function dropIfStanding(): Promise<void> {
    if (outcome === null) return;
    const item = await send(api.internal.items[":id"].$get({ param: { id } })).catch(() => null);
    if (!item?.ownReview || item.review?.outcome !== outcome || inFlight.has(id)) return;
    if (keptText(noteKey(id)).trim() === item.review.note) keepText(noteKey(id), "");
    setUnconfirmed(id, null);
  }
  const check = useEffectEvent(dropIfStanding);
  useEffect(() => void check(), []);
  useLiveReviews(({ itemIds }) => {
    if (itemIds === null || itemIds.includes(id)) void dropIfStanding();
  });
  return (
    <Notice>
      <div className="flex items-start gap-2">
        <p className="flex-1">
          {what} was not recorded. {problem ?? "The page was left before the server answered."}
          {keptText(noteKey(id)) && " Your note is kept."}{" "}
          <Link
            href={`/review?item=${id}`}
            className="underline"
            onNavigate={(event) => {
              if (!openQueue.select) return;
              event.preventDefault();
              openQueue.select(id);
            }}
          >
            Go to the item
          </Link>
        </p>
        <Button variant="quiet" label="Dismiss" className="-my-1" onClick={() => setUnconfirmed(id, null)}>
          <X />
        </Button>
      </div>
    </Notice>
  );
}
