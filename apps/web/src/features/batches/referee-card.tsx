import { plural } from "@crosscheck/core/text/format";
import type { ComparisonView } from "@crosscheck/server/batches/comparison-view";
import type { Batch } from "@crosscheck/server/batches/get-batch";
import type { ReactNode } from "react";
import type { Query } from "@/host/query";
import { requireSession } from "@/host/session";
import { Link } from "@/ui/link";
import { ModelName } from "@/ui/model-name";
import { AskReferee } from "./ask-referee";

interface RefereeCardProps {
  view: ComparisonView;
  query: Query;
  batches: [baseline: Batch, candidate: Batch];
}

export async function RefereeCard({ view, query, batches }: RefereeCardProps): Promise<ReactNode> {
  const session = await requireSession();
  const { referee, sameJudging, score, pending } = view;
  const mayAsk = session.actor.role !== "viewer" && pending === 0 && !referee?.pending;
  if (!referee && ((score && sameJudging) || !view.passRate)) return null;
  const producers = [query.baselineProducer, query.producer].flatMap(
    (chosen, side) => chosen ?? batches[side]?.producers.flatMap(({ producer }) => producer ?? []) ?? [],
  );
  return (
    <section
      aria-label="Referee"
      className="flex flex-wrap items-center justify-between gap-3 rounded-lg border bg-surface px-4 py-3 text-sm"
    >
      {referee ? (
        <div className="min-w-0 flex-1 basis-72">
          <p className="font-medium">
            {referee.pending > 0
              ? `The referee has ${plural(referee.pending, "draft")} left to score.`
              : referee.sentence}
          </p>
          <p className="text-muted">
            <ModelName id={referee.judge} /> scores the drafts of{" "}
            <Link href={`/batches/${referee.batches[0]}`} className="link">
              the baseline
            </Link>{" "}
            and{" "}
            <Link href={`/batches/${referee.batches[1]}`} className="link">
              the candidate
            </Link>
            .{referee.unscored > 0 && ` ${plural(referee.unscored, "draft")} got no score.`}
          </p>
        </div>
      ) : (
        <p className="min-w-0 flex-1 basis-72 text-muted">
          {sameJudging
            ? "Neither side has scores, so only their verdicts compare."
            : "The two sides were not judged alike, so a difference may be the judge's and not the work's."}{" "}
          A referee scores the final outputs of both by one rubric.
        </p>
      )}
      {mayAsk && (
        <AskReferee
          query={query}
          producers={producers}
          again={referee !== null}
          modelList={await session.models()}
        />
      )}
    </section>
  );
}
