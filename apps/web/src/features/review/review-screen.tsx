import type { ReactNode } from "react";
import { readQuery, type ScreenProps } from "@/host/query";
import { requireSession } from "@/host/session";
import { ButtonLink } from "@/ui/button";
import { EmptyState, UnreadableFilters } from "@/ui/empty-state";
import { ReviewQueue } from "./review-queue";

export async function ReviewScreen(props: ScreenProps): Promise<ReactNode> {
  const session = await requireSession();
  const { item: wanted, status, project, cause, model, like, assignee } = await readQuery(props);
  const filter = { status, project, cause, model, like, assignee };
  const [queue, members, projects] = await Promise.all([
    session.queue(filter),
    session.members(),
    session.projects(),
  ]);
  if (typeof queue === "string") return <UnreadableFilters problem={queue} path="/review" />;
  const id = wanted ?? queue.groups[0]?.entries[0]?.id;
  const item = id ? await session.item(id) : null;
  if (wanted && !item)
    return (
      <EmptyState title="There is no such review item" text="The link may be cut short.">
        <ButtonLink href="/review">Open the queue</ButtonLink>
      </EmptyState>
    );
  return (
    <ReviewQueue
      key={JSON.stringify(filter)}
      filter={filter}
      initial={{ queue, item }}
      actor={session.actor}
      members={members}
      projects={projects}
    />
  );
}
