import type { ReactNode } from "react";
import { requireSession } from "@/host/session";
import { Card, CardNote } from "@/ui/card";
import { Link } from "@/ui/link";
import { BatchList } from "./batch-list";

/** A suite's latest batches, for its page. */
export async function SuiteBatches({ suiteId }: { suiteId: string }): Promise<ReactNode> {
  const page = await (await requireSession()).batches({ suite: suiteId, limit: 3 });
  const batches = typeof page === "string" ? [] : page.items;
  const links = (
    <>
      <Link href={`/batches?suite=${suiteId}`} className="link">
        All batches
      </Link>
      <Link href={`/history?suite=${suiteId}`} className="link ml-2">
        Score history
      </Link>
    </>
  );
  return (
    <Card title="Latest batches" aside={batches.length > 0 && links} className="overflow-hidden">
      {batches.length > 0 ? (
        <BatchList batches={batches} />
      ) : (
        <CardNote>This suite has not been run yet.</CardNote>
      )}
    </Card>
  );
}
