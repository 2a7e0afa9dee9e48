import type { Plan } from "@crosscheck/core/case/plan";
import type { DraftState } from "@crosscheck/core/run/run-state";
import type { Draft } from "@crosscheck/core/targets/draft";
import { formatNumber } from "@crosscheck/core/text/format";
import type { ReactNode } from "react";
import { DraftDiff } from "./draft-diff";
import { type DraftText, draftTexts, type Mark } from "./draft-texts";
import { MarkedText } from "./marked-text";

/** Past this a page grows slow. The checks always cover the whole text. */
const shownCharacters = 100_000;
/** Of all of a draft's texts together. */
const mostCharacters = 600_000;

/** The ways to show a draft, and the one to use. Changes need a draft before it. */
export function draftViews(
  previous: Draft | null,
  wanted: string | undefined,
): { views: string[]; view: string } {
  const views = previous ? ["rendered", "source", "changes"] : ["rendered", "source"];
  return { views, view: views.find((name) => name === wanted) ?? "rendered" };
}

interface DraftBodyProps {
  plan: Plan;
  draft: DraftState;
  previous: Draft | null;
  view: string;
  /** Spans that people have commented on. */
  comments?: (Omit<Mark, "kind"> & { file: string | null })[];
}

export function DraftBody({ plan, draft, previous, view, comments = [] }: DraftBodyProps): ReactNode {
  const texts = draftTexts(plan, draft);
  const long = texts.filter(({ text }) => text.length > mostCharacters / texts.length).length;
  const limit = Math.min(shownCharacters, Math.floor(mostCharacters / long));
  const before = (path: string | null): string =>
    (path === null ? previous?.reply : previous?.files.find((file) => file.path === path)?.content) ?? "";
  return (
    <>
      {texts.map((part) => {
        const marks = comments
          .filter(({ file }) => file === part.path)
          .map(({ range, title }): Mark => ({ range, title, kind: "comment" }));
        return (
          <div key={part.path ?? ""} data-text={part.path ?? ""} className="not-last:border-b">
            {(texts.length > 1 || part.path) && (
              <h3 className="px-4 pt-3 text-xs text-muted">
                {part.path ? <span className="font-mono">{part.path}</span> : "Chat reply"}
              </h3>
            )}
            <Text
              part={{ ...part, marks: [...marks, ...part.marks] }}
              view={view}
              limit={limit}
              before={before(part.path)}
            />
          </div>
        );
      })}
      {draft.thinking && (
        <details className="px-4 py-2.5 text-sm text-muted">
          <summary>Thinking, which is never counted or checked</summary>
          <p className="mt-2 whitespace-pre-wrap">{draft.thinking.slice(0, shownCharacters)}</p>
        </details>
      )}
    </>
  );
}

function Text({
  part,
  view,
  before,
  limit,
}: {
  part: DraftText;
  view: string;
  before: string;
  limit: number;
}): ReactNode {
  const text = part.text.slice(0, limit);
  if (view !== "changes" && text.trim() === "") return <p className="p-4 text-sm text-muted">Empty.</p>;
  return (
    <>
      {view === "changes" ? (
        <DraftDiff before={before.slice(0, limit)} after={text} />
      ) : (
        <MarkedText
          text={text}
          marks={part.marks}
          items={part.items}
          markdown={view === "rendered" && part.markdown}
        />
      )}
      {part.text.length > limit && (
        <p className="px-4 pb-4 text-sm text-muted">
          These are the first {formatNumber(limit)} of {formatNumber(part.text.length)} characters. All of
          them were checked, and the API returns them all.
        </p>
      )}
    </>
  );
}
