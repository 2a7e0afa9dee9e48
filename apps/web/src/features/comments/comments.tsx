import { findMentions } from "@crosscheck/core/reviews/find-mentions";
import type { Actor } from "@crosscheck/server/platform/actor";
import type { Comment, Span } from "@crosscheck/server/reviews/comments";
import type { ItemDetail } from "@crosscheck/server/reviews/get-item";
import { X } from "lucide-react";
import { createElement, type ReactNode, useState } from "react";
import { api, send } from "@/host/api";
import { keptText } from "@/host/kept-text";
import { Button } from "@/ui/button";
import { Time } from "@/ui/time";
import { Composer } from "./composer";

interface CommentsProps {
  item: ItemDetail;
  members: Actor[];
  canComment: boolean;
  selection: Span | null;
  clearSelection(): void;
  onPosted(): Promise<unknown>;
}

export function Comments({
  item: { id, comments },
  members,
  canComment,
  selection,
  clearSelection,
  onPosted,
}: CommentsProps): ReactNode {
  const [replying, setReplying] = useState<string[]>([]);
  const post = (json: { text: string; parentId?: string; place?: Span | null }): Promise<unknown> =>
    send(api.internal.items[":id"].comments.$post({ param: { id }, json })).then(onPosted);
  const startReply = (thread: string): void => {
    setReplying([...replying, thread]);
    requestAnimationFrame(() => document.getElementById(`reply-${thread}`)?.focus());
  };
  return (
    <section aria-label="Comments" className="space-y-3 p-4 text-sm">
      {(canComment || comments.length > 0) && <h3 className="font-semibold">Comments</h3>}
      {comments
        .filter(({ parentId }) => parentId === null)
        .map((first) => (
          <article key={first.id} className="space-y-2 rounded-lg border p-3">
            {first.span && <Quote span={first.span} />}
            {[first, ...comments.filter(({ parentId }) => parentId === first.id)].map((comment) => (
              <Message key={comment.id} comment={comment} members={members} />
            ))}
            {canComment && replying.includes(first.id) && (
              <Composer
                id={`reply-${first.id}`}
                keep={`reply-to-${first.id}`}
                label="Reply"
                members={members}
                send={(text) => post({ text, parentId: first.id })}
                onSent={() =>
                  keptText(`reply-to-${first.id}`) === "" &&
                  setReplying(replying.filter((thread) => thread !== first.id))
                }
              />
            )}
            {canComment && !replying.includes(first.id) && (
              <button type="button" className="link text-xs" onClick={() => startReply(first.id)}>
                Reply
              </button>
            )}
          </article>
        ))}
      {canComment && selection && (
        <div className="flex items-start justify-between gap-2">
          <Quote span={selection} />
          <Button variant="quiet" label="Comment on the whole draft instead" onClick={clearSelection}>
            <X />
          </Button>
        </div>
      )}
      {canComment && (
        <Composer
          id="new-comment"
          keep={`comment-on-${id}`}
          label="Comment"
          members={members}
          send={(text) => post({ text, place: selection })}
          onSent={clearSelection}
        />
      )}
    </section>
  );
}

function Quote({ span }: { span: Span }): ReactNode {
  return (
    <blockquote className="min-w-0 border-l-2 border-accent pl-2 text-xs text-muted">
      {span.quote}
      {span.draft !== null && ` (draft ${span.draft})`}
    </blockquote>
  );
}

function Message({
  comment: { author, text, createdAt, parentId },
  members,
}: {
  comment: Comment;
  members: Actor[];
}): ReactNode {
  const mentions = findMentions(text, members);
  const parts = mentions.flatMap(({ range }, index) => [
    text.slice(mentions[index - 1]?.range[1] ?? 0, range[0]),
    createElement("span", { className: "font-medium text-accent" }, text.slice(...range)),
  ]);
  return (
    <div className={parentId ? "border-t pt-2" : undefined}>
      <p className="text-xs text-muted">
        <span className="font-semibold text-ink">{author}</span> <Time iso={createdAt} />
      </p>
      {createElement(
        "p",
        { className: "whitespace-pre-wrap" },
        ...parts,
        text.slice(mentions.at(-1)?.range[1] ?? 0),
      )}
    </div>
  );
}
