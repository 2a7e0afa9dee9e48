import { plural } from "@crosscheck/core/text/format";
import type { LiveReport } from "@crosscheck/server/traffic/live-report-schema";
import type { ReactNode } from "react";
import { CauseLabel } from "@/features/runs/cause-label";
import { type Query, withQuery } from "@/host/query";
import { Card, CardNote } from "@/ui/card";
import { Link } from "@/ui/link";
import { Meter } from "@/ui/meter";
import type { LiveLinks } from "./live-links";

interface FailuresCardProps {
  report: LiveReport;
  links: LiveLinks;
  /** The page's filters that the review queue has too. */
  queue: Query;
}

export function FailuresCard({ report: { failures, results }, links, queue }: FailuresCardProps): ReactNode {
  return (
    <Card title="What fails most">
      {failures.length === 0 && (
        <CardNote>
          {results.runs > 0 ? "Nothing failed in this period." : "Nothing was verified in this period."}
        </CardNote>
      )}
      <ul className="p-1.5 empty:hidden">
        {failures.slice(0, 8).map(({ cause, runs }) => (
          <li key={cause} className="space-y-1.5 px-2.5 py-2 text-sm">
            <span className="flex items-baseline gap-4">
              <span className="mr-auto">
                <CauseLabel cause={cause} />
              </span>
              <Link href={links.runs({ verdict: "failed", cause })} className="link tabular-nums">
                {plural(runs, "run")}
              </Link>
              <Link href={withQuery("/review", { ...queue, cause })} className="link">
                Review
              </Link>
            </span>
            <Meter share={runs / results.failed} fill="bg-bad/70" />
          </li>
        ))}
      </ul>
    </Card>
  );
}
