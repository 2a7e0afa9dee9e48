import type { ComparedCase } from "@crosscheck/server/batches/comparison-view";
import type { Result } from "@crosscheck/server/batches/list-results";
import type { ReactNode } from "react";
import { DraftBody } from "@/features/draft/draft-body";
import { PrunedNote } from "@/features/draft/pruned-note";
import { requireSession } from "@/host/session";
import { Card, CardNote } from "@/ui/card";
import { Link } from "@/ui/link";
import { runStatus, StatusBadge } from "@/ui/status";
import { WithCode } from "@/ui/with-code";
import { ColumnName } from "./column-name";
import { runLink } from "./result-marks";

export function SideBySide({
  compared: { title, baseline, candidate },
}: {
  compared: ComparedCase;
}): ReactNode {
  const share = (results: Result[]): number =>
    results.filter(({ verdict }) => verdict === "passed").length / results.length;
  // Of several repeats, the one that shows the change: a pass on the better side and a fail on the worse.
  const telling = (own: Result[], other: Result[]): Result | undefined =>
    own.find(({ verdict }) => verdict === (share(own) > share(other) ? "passed" : "failed")) ?? own[0];
  return (
    <section id="outputs" aria-label="Outputs side by side" className="scroll-mt-4 space-y-2">
      <h2 className="font-semibold">{title}</h2>
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <Output
          side="Baseline"
          result={telling(baseline, candidate)}
          several={baseline.some(({ repeat }) => repeat > 1)}
        />
        <Output
          side="Candidate"
          result={telling(candidate, baseline)}
          several={candidate.some(({ repeat }) => repeat > 1)}
        />
      </div>
    </section>
  );
}

async function Output({
  side,
  result,
  several,
}: {
  side: string;
  result?: Result;
  several: boolean;
}): Promise<ReactNode> {
  const title = `${side}'s output`;
  const detail = result && (await (await requireSession()).run(result.runId, result.attempt));
  if (!result || !detail) {
    return (
      <Card title={title}>
        <CardNote>This side does not have the case.</CardNote>
      </Card>
    );
  }
  const draft = detail.drafts.find(({ number }) => number === detail.run.draft);
  const aside = (
    <>
      <span>
        <ColumnName producer={result.producer} variant={result.variant} />
      </span>
      <Link href={runLink(result)} className="link">
        {several ? `Open repeat ${result.repeat}` : "Open the run"}
      </Link>
    </>
  );
  return (
    <Card title={title} aside={aside}>
      <p className="flex items-start gap-2 border-b px-4 py-2.5 text-sm">
        <StatusBadge status={runStatus(result)} />
        <span className="min-w-0">
          <WithCode text={result.reason} />
        </span>
      </p>
      {detail.run.prunedAt ? (
        <PrunedNote at={detail.run.prunedAt} />
      ) : draft ? (
        <DraftBody plan={detail.run.plan} draft={draft} previous={null} view="rendered" />
      ) : (
        <CardNote>The run has delivered no draft.</CardNote>
      )}
    </Card>
  );
}
