import { rubricName } from "@crosscheck/core/judge/rubric";
import { judgedAs, type PassMark } from "@crosscheck/core/judge/score";
import type { JudgeResult } from "@crosscheck/core/run/judge-result";
import type { DraftState } from "@crosscheck/core/run/run-state";
import type { ReactNode } from "react";
import { GradeList } from "@/features/judges/grade-list";
import { Card, CardNote } from "@/ui/card";
import { Link } from "@/ui/link";
import { ModelName } from "@/ui/model-name";
import { StatusIcon } from "@/ui/status";

interface ScoresCardProps {
  draft: DraftState;
  drafts: DraftState[];
  mark: PassMark;
  running: boolean;
}

function whyUnscored({ draft, drafts, running }: ScoresCardProps): string {
  if (draft.stage === "produce" && drafts.length > 1)
    return "Not judged: it failed its checks and went to repair first.";
  if (running) return "Not judged yet.";
  if (draft.judgeResults.length > 1) return "No score: too few of the panel's votes count.";
  const cause = draft.judgeResults[0]?.fault?.cause;
  if (cause === "judge-evidence") return "No score: the judge passed the draft without real quotes.";
  if (cause === "judge-unreadable") return "No score: the judge's reply could not be read.";
  return cause ? "No score: the judge could not answer." : "Not judged: the run ended first.";
}

export function ScoresCard(props: ScoresCardProps): ReactNode {
  const { draft, mark } = props;
  const { score, judgeResults } = draft;
  const rubric = (score ?? judgeResults.find(({ vote }) => vote)?.vote)?.rubric;
  const isPanel = judgeResults.length > 1;
  const rubricLink = rubric && rubric.version > 0 && (
    <Link href={`/judges/rubrics/${rubric.id}?version=${rubric.version}`} className="hover:underline">
      rubric {rubricName(rubric)}
    </Link>
  );
  return (
    <Card title={isPanel ? "Panel" : "Judge"} aside={rubricLink}>
      {score ? (
        <p className="p-4 text-sm text-muted">
          <span className="text-2xl font-semibold tracking-tight text-ink tabular-nums">
            {score.composite}
          </span>{" "}
          of 10{score.votes && `, the mean of ${score.votes.length} votes`}
          <span className="block text-xs">
            A pass needs {mark.threshold}, and {mark.criterionFloor} on every criterion
            {isPanel && ", from each judge"}.
          </span>
        </p>
      ) : (
        <CardNote>{whyUnscored(props)}</CardNote>
      )}
      {judgeResults.map((result) =>
        isPanel ? (
          <Panelist key={result.judge} result={result} mark={mark} />
        ) : (
          <JudgeReplies key={result.judge} result={score ? withoutDemands(result) : result} mark={mark} />
        ),
      )}
    </Card>
  );
}

/** A sole judge's answers on the demands stand among the checks already. */
function withoutDemands(result: JudgeResult): JudgeResult {
  return { ...result, vote: result.vote && { ...result.vote, demands: undefined } };
}

function Panelist({ result, mark }: { result: JudgeResult; mark: PassMark }): ReactNode {
  const { judge, vote, fault } = result;
  const status = vote && !fault ? judgedAs(vote, mark) : "inconclusive";
  return (
    <details className="border-t" open={status === "failed"}>
      <summary className="px-4 py-2.5 text-sm">
        <span className="inline-flex w-[calc(100%-1.25rem)] items-center gap-2 align-middle">
          <ModelName id={judge} />
          <span className="ml-auto flex shrink-0 items-center gap-1 font-semibold tabular-nums">
            <StatusIcon status={status} /> {vote && !fault ? vote.composite : "No vote"}
          </span>
        </span>
      </summary>
      {fault && <p className="px-4 pb-3 text-xs text-unsure">{fault.message}</p>}
      <JudgeReplies result={result} mark={mark} />
    </details>
  );
}

function JudgeReplies({
  result: { vote, refused },
  mark,
}: {
  result: JudgeResult;
  mark: PassMark;
}): ReactNode {
  return (
    <>
      {vote && (
        <div className="px-4 pb-4">
          <GradeList score={vote} floor={mark.criterionFloor} />
        </div>
      )}
      {refused.map(({ problem, reply, score }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: replies are only ever appended
        <details key={index} className="border-t px-4 py-2.5 text-sm">
          <summary className="text-muted">
            Reply {index + 1} was {score ? "refused" : "unreadable"}: {problem}
          </summary>
          <div className="mt-2">
            {score ? (
              <GradeList score={score} floor={mark.criterionFloor} />
            ) : (
              <pre className="max-h-60 overflow-y-auto rounded-md bg-sunken p-2 text-xs whitespace-pre-wrap">
                {reply || "There is no text to show."}
              </pre>
            )}
          </div>
        </details>
      ))}
    </>
  );
}
