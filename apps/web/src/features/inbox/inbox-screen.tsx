import type { ReactNode } from "react";
import { ReviewHeader } from "@/features/review/review-header";
import { readQuery, type ScreenProps } from "@/host/query";
import { requireSession } from "@/host/session";
import { Panel } from "@/ui/card";
import { EmptyState } from "@/ui/empty-state";
import { LinkRow } from "@/ui/link-row";
import { Pager } from "@/ui/pager";
import { Time } from "@/ui/time";
import { MarkAllRead } from "./mark-all-read";

const deeds = { mention: "mentioned you", reply: "replied", assigned: "assigned this to you" };

export async function InboxScreen(props: ScreenProps): Promise<ReactNode> {
  const query = await readQuery(props);
  const { items, nextCursor } = await (await requireSession()).inbox(query.cursor);
  return (
    <div data-wide className="space-y-4">
      <ReviewHeader current="inbox">
        <MarkAllRead />
      </ReviewHeader>
      <Panel>
        {items.length === 0 && (
          <EmptyState
            title="Your inbox is empty"
            text="Mentions, replies and items assigned to you arrive here."
          />
        )}
        <ul aria-label="Inbox" className="divide-y text-sm">
          {items.map(({ id, itemId, kind, sender, text, title, unread, createdAt }) => (
            <LinkRow key={id} href={`/review?item=${itemId}`} className="flex items-baseline gap-3">
              <span className={`size-2 shrink-0 rounded-full ${unread ? "bg-accent" : ""}`}>
                {unread && <span className="sr-only">Unread: </span>}
              </span>
              <span className="min-w-0 flex-1">
                <span className="block">
                  <span className="font-medium">{sender}</span> {deeds[kind]}
                  {text && `: ${text}`}
                </span>
                <span className="block truncate text-muted">{title}</span>
              </span>
              <span className="text-xs text-muted">
                <Time iso={createdAt} />
              </span>
            </LinkRow>
          ))}
        </ul>
      </Panel>
      <Pager path="/review/inbox" query={query} nextCursor={nextCursor} />
    </div>
  );
}
