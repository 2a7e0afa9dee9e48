import { formatCostTotal, formatTokenTotals } from "@crosscheck/core/ledger/format-usage";
import { resultOf } from "@crosscheck/core/run/result";
import { plural } from "@crosscheck/core/text/format";
import type { Trial } from "@crosscheck/server/judges/rubric-trials";
import type { ReactNode } from "react";
import { DataTable } from "@/ui/data-table";
import { type Status, StatusIcon } from "@/ui/status";

function summary({ pruned, rows, pending, usage, figures }: Trial): string {
  if (pending > 0) return `${rows.length - pending} of ${plural(rows.length, "run")} done.`;
  const { judged, changed, reviewed, agreeing, agreedBefore } = figures;
  return [
    judged > 0 && `${changed} of ${plural(judged, "verdict")} would change.`,
    judged < rows.length && `${plural(rows.length - judged, "run")} could not be judged.`,
    reviewed > 0 &&
      `It agrees with ${agreeing} of ${plural(reviewed, "review")}, where the first verdicts agreed with ${agreedBefore}.`,
    pruned > 0 && `${plural(pruned, "pruned run was", "pruned runs were")} left out.`,
    `Tokens: ${formatTokenTotals(usage)}; ${formatCostTotal(usage)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Opens in a new tab, which leaves the editor as it is. */
function Result({
  id,
  status,
  score,
  title,
}: {
  id: string;
  status: Status;
  score: number | null;
  title: string | null;
}): ReactNode {
  return (
    <a
      href={`/runs/${id}`}
      target="_blank"
      rel="noopener"
      title={title ?? undefined}
      className="flex items-center gap-1.5 whitespace-nowrap hover:underline"
    >
      <StatusIcon status={status} /> {score ?? (status === "queued" ? "waiting" : "no score")}
    </a>
  );
}

export function TrialResults({ trial }: { trial: Trial }): ReactNode {
  return (
    <>
      <p role="status" className="border-t px-4 py-2.5 text-sm font-medium">
        {summary(trial)}
      </p>
      <DataTable
        label="Table of the trial"
        headings={["Task", "Review", "Then", "With this rubric", "Why"]}
        className="border-t"
      >
        {trial.rows.map(({ runId, before, pending, verdict, cause, score, reason }) => (
          <tr key={runId}>
            <td className="min-w-48">
              <span className="line-clamp-2 normal-nums">{before.title}</span>
            </td>
            <td className="text-muted">{before.outcome ?? "–"}</td>
            <td>
              <Result
                id={before.id}
                status={resultOf(before) ?? "cancelled"}
                score={before.score}
                title={before.scale}
              />
            </td>
            <td>
              <Result
                id={runId}
                status={pending ? "queued" : (resultOf({ verdict, cause }) ?? "cancelled")}
                score={score}
                title={trial.judge}
              />
            </td>
            <td className="min-w-48 text-muted">{verdict !== "passed" && reason}</td>
          </tr>
        ))}
      </DataTable>
    </>
  );
}
