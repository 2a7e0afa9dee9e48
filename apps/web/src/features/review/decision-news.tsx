"use client";

import type { ItemDetail } from "@crosscheck/server/reviews/get-item";
import { X } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { useLiveReviews } from "@/features/shell/live-reviews";
import { callApi } from "@/host/call-api";
import { keepText, keptText } from "@/host/kept-text";
import { Button } from "@/ui/button";
import { Link } from "@/ui/link";
import { Notice } from "@/ui/notice";
import { noteKey, openDesk, setUnconfirmed, type Unconfirmed, underWay, useUnrecorded } from "./unconfirmed";

/** Tells, on whatever page the reviewer has moved on to, of decisions that were not recorded. */
export function DecisionNews(): ReactNode {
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
    const item = await callApi<ItemDetail>(`/api/internal/items/${id}`, { method: "GET" }).catch(() => null);
    if (!item?.ownReview || item.review?.outcome !== outcome || underWay.has(id)) return;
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
              if (!openDesk.select) return;
              event.preventDefault();
              openDesk.select(id);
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
