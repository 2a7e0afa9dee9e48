import type { Result } from "@crosscheck/server/batches/list-results";
import type { ReactNode } from "react";
import { Link } from "@/ui/link";
import { runStatus, StatusIcon } from "@/ui/status";
import { WithCode } from "@/ui/with-code";
import { none } from "./estimates";

export function runLink({ runId, attempt }: Result): string {
  return `/runs/${runId}?attempt=${attempt}`;
}

/** A cell of the grid: one run with its score or reason, or a mark for each repeat. */
export function ResultMarks({ results }: { results: Result[] }): ReactNode {
  if (results.length === 0) return none;
  const scores = results.flatMap(({ score }) => score ?? []);
  const trouble =
    results.find((result) => ["failed", "inconclusive"].includes(runStatus(result))) ??
    results.find((result) => runStatus(result) === "unchecked");
  return (
    <>
      <span className="-m-1 flex flex-wrap items-center">
        {results.map((result) => (
          <Link
            key={result.runId}
            href={runLink(result)}
            title={[result.producer, result.reason].filter(Boolean).join(": ")}
            className="flex h-6 min-w-6 items-center justify-center gap-1.5 rounded-md px-1 hover:bg-sunken"
          >
            <StatusIcon status={runStatus(result)} />
            {results.length === 1 && (
              <span aria-hidden className="capitalize">
                {runStatus(result)}
              </span>
            )}
          </Link>
        ))}
        {scores.length > 0 && (
          <span className="ml-1 text-xs text-muted">
            {(scores.reduce((sum, score) => sum + score, 0) / scores.length).toFixed(2)}
          </span>
        )}
      </span>
      {trouble && (
        <span className="mt-1 line-clamp-2 text-xs text-muted">
          <WithCode text={trouble.reason} />
        </span>
      )}
    </>
  );
}
