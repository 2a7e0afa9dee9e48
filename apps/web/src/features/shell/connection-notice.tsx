"use client";

import { LoaderCircle } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { untilConnected, useConnectionLost } from "@/host/connection";
import { useLiveReviews } from "./live-reviews";

/** A link that is followed while the server is away waits for it, since a proxy would answer with its error page. */
function holdLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (link?.origin !== location.origin || link.hash || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  void untilConnected().then(() => link.isConnected && location.assign(link.href));
}

/** Floats above the page, so that nothing moves under someone who is reading or typing. */
export function ConnectionNotice(): ReactNode {
  const lost = useConnectionLost();
  const { refused } = useLiveReviews();
  useEffect(() => {
    if (!lost) return;
    document.addEventListener("click", holdLink, true);
    return () => document.removeEventListener("click", holdLink, true);
  }, [lost]);
  return (
    <div aria-live="polite" className="pointer-events-none fixed inset-x-4 bottom-4 z-50 flex justify-center">
      {(lost || refused) && (
        <p className="flex gap-2 rounded-lg border border-edge bg-raised px-3 py-2 text-sm text-muted shadow-lg">
          <LoaderCircle className="mt-0.5 size-4 shrink-0 text-unsure motion-safe:animate-spin" />
          <span>
            <span className="font-medium text-ink">
              {lost ? "Reconnecting." : "Live updates have stopped."}
            </span>{" "}
            {lost
              ? "This page carries on when the server is back, and keeps what you type."
              : "If you have been signed out, sign in again in another tab."}
          </span>
        </p>
      )}
    </div>
  );
}
