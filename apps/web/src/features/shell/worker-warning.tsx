import type { ReactNode } from "react";
import { requireSession } from "@/host/session";
import { AutoRefresh } from "@/ui/auto-refresh";
import { Notice } from "@/ui/notice";

export async function WorkerWarning(): Promise<ReactNode> {
  if ((await (await requireSession()).liveWorkers()) > 0) return null;
  return (
    <Notice tone="warning">
      No worker is alive, so runs wait in the queue. Start one with <code>crosscheck worker</code> and they
      carry on.
      <AutoRefresh seconds={5} />
    </Notice>
  );
}
