import { plural } from "@crosscheck/core/text/format";
import clsx from "clsx";
import type { ReactNode } from "react";
import { DraftDiff } from "@/features/draft/draft-diff";
import { Card, CardNote } from "@/ui/card";
import { Link } from "@/ui/link";
import { Pager } from "@/ui/pager";
import { Time } from "@/ui/time";
import { type PaneProps, suiteLink } from "./suite-link";

export async function VersionsPane({ session, head, query }: PaneProps): Promise<ReactNode> {
  const [versions, changes] = await Promise.all([
    session.suiteVersions(head, query.cursor),
    session.suiteChanges(head),
  ]);
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[20rem_minmax(0,1fr)]">
      <div className="min-w-0 space-y-3">
        <ul aria-label="Versions" className="divide-y overflow-hidden rounded-lg border bg-surface text-sm">
          {versions.items.map(({ number, summary, caseCount, savedBy, savedAt }) => (
            <li key={number}>
              <Link
                href={suiteLink({ ...head, version: number }, { tab: "versions", cursor: query.cursor })}
                aria-current={number === head.version || undefined}
                className={clsx(
                  "flex gap-3 px-4 py-2.5 -outline-offset-2",
                  number === head.version ? "bg-accent-soft" : "hover:bg-sunken",
                )}
              >
                <span className="min-w-4 font-semibold tabular-nums">{number}</span>
                <span className="min-w-0">
                  <span className="block">{summary}</span>
                  <span className="block text-xs text-muted">
                    {savedBy}, <Time iso={savedAt} /> · {plural(caseCount, "case")}
                  </span>
                </span>
              </Link>
            </li>
          ))}
        </ul>
        <Pager path={`/suites/${head.id}`} query={query} nextCursor={versions.nextCursor} />
      </div>
      <Card title={`What version ${head.version} changed`}>
        <div className="divide-y">
          {changes.items.map(({ title, before, after }) => (
            <div key={title}>
              <h3 className="px-4 pt-3 text-sm font-medium">{title}</h3>
              <DraftDiff before={before} after={after} />
            </div>
          ))}
          {changes.items.length === 0 && (
            <CardNote>
              {head.version === 1 ? "It was created empty." : "Only the order of the cases."}
            </CardNote>
          )}
          {changes.more > 0 && (
            <CardNote>
              And {plural(changes.more, "more case")}. To see them all, export both versions.
            </CardNote>
          )}
        </div>
      </Card>
    </div>
  );
}
