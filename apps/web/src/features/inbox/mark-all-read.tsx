"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useLiveReviews } from "@/features/shell/live-reviews";
import { api, send } from "@/host/api";
import { useAction } from "@/host/use-action";
import { Button } from "@/ui/button";
import { Notice } from "@/ui/notice";

/** Also keeps the list beside it up to date. */
export function MarkAllRead(): ReactNode {
  const router = useRouter();
  const { unread }: { unread: number } = useLiveReviews(
    (update) => update.unread !== unread && router.refresh(),
  );
  const { busy, error, perform } = useAction();
  return (
    <>
      <Notice>{error}</Notice>
      {unread > 0 && (
        <Button busy={busy} onClick={() => perform(() => send(api.internal.inbox.read.$post({ json: {} })))}>
          Mark all as read
        </Button>
      )}
    </>
  );
}
