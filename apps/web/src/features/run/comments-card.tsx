import type { ItemDetail } from "@crosscheck/server/reviews/get-item";
import type { ReactNode } from "react";
import { Card } from "@/ui/card";
import { Link } from "@/ui/link";
import { Time } from "@/ui/time";

/** What reviewers have said of the attempt. The talk goes on at its item. */
export function CommentsCard({ item: { id, comments } }: { item: ItemDetail }): ReactNode {
  if (comments.length === 0) return null;
  return (
    <Card
      title="Comments"
      aside={
        <Link href={`/review?item=${id}`} className="link">
          Open the review item
        </Link>
      }
    >
      <ul className="divide-y text-sm">
        {comments.map(({ id: key, author, createdAt, span, text }) => (
          <li key={key} className="space-y-1 px-4 py-2.5">
            <p className="text-xs text-muted">
              <span className="font-medium text-ink">{author}</span> <Time iso={createdAt} />
            </p>
            {span && <blockquote className="border-l-2 pl-2 text-muted">{span.quote}</blockquote>}
            <p className="whitespace-pre-wrap">{text}</p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
