"use client";

import { type ReactNode, use, useEffect } from "react";
import { untilConnected, useConnectionLost } from "@/host/connection";
import { Button } from "@/ui/button";
import { EmptyState } from "@/ui/empty-state";

/** When the page failed although the server was healthy. */
let faults: number[] = [];
let hadOutage = false;
let recovery: Promise<void> | null = null;

/** Failing again and again on a healthy server is a fault of the page, which trying again does not mend. */
const mayRetry = (): boolean => faults.filter((at) => at > Date.now() - 60_000).length < 2;

/** Reads the page again once the server answers. */
function recover(retry: () => void): Promise<void> {
  recovery ??= untilConnected().then((wasAway) => {
    recovery = null;
    faults = wasAway ? [] : [...faults.slice(-1), Date.now()];
    hadOutage ||= wasAway;
    retry();
  });
  return recovery;
}

export function ErrorScreen({ retry }: { retry(): void }): ReactNode {
  const lost = useConnectionLost();
  // A refresh is a transition, and React leaves the page as it is for as long as a transition is suspended.
  // Every page shows one main heading, so without it there is nothing to keep. A page that failed as it
  // streamed may have left a hidden one.
  if (mayRetry() && globalThis.document?.querySelector("h1")?.checkVisibility()) use(recover(retry));
  useEffect(() => {
    let shown = true;
    void untilConnected().then((wasAway) => {
      if (!shown) return;
      // Only a reload fetches a script again that failed to arrive.
      if (wasAway || hadOutage) location.reload();
      else if (mayRetry()) void recover(retry);
    });
    return () => {
      shown = false;
    };
  }, [retry]);
  if (lost)
    return <EmptyState title="Waiting for the server" text="This page loads by itself when it is back." />;
  return (
    <EmptyState
      title="This page could not be loaded"
      text="Nothing stored is affected. If it happens again, the server's log has the cause."
    >
      <Button onClick={() => location.reload()}>Try again</Button>
    </EmptyState>
  );
}
