import type { Grid } from "@crosscheck/server/batches/batch-grid";
import type { Result } from "@crosscheck/server/batches/list-results";
import type { ReactNode } from "react";
import { Link } from "@/ui/link";
import { runLink } from "./result-marks";

const shownLines = 10;

/** What one column answered to a case, as plain text. */
export function GridAnswer({ results, answers }: { results: Result[] } & Pick<Grid, "answers">): ReactNode {
  const shown = results.find(({ runId }) => answers[runId]);
  const answer = shown && answers[shown.runId];
  if (!shown || !answer) return null;
  const text = answer.text?.trim();
  const lines = text?.split("\n") ?? [];
  const cut = answer.cut || lines.length > shownLines;
  return (
    <div className="mt-1.5 rounded-md bg-sunken px-2 py-1.5 text-xs leading-5 normal-nums">
      {results.length > 1 && <p className="text-muted">Repeat {shown.repeat}</p>}
      {text ? (
        <p dir="auto" className="whitespace-pre-wrap wrap-anywhere">
          {lines.slice(0, shownLines).join("\n")}
          {cut && "…"}
        </p>
      ) : (
        <p className="text-muted">{answer.text === null ? "The text was pruned." : "The reply is empty."}</p>
      )}
      {cut && (
        <Link href={runLink(shown)} className="link">
          Read all
        </Link>
      )}
    </div>
  );
}
