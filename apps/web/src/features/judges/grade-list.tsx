import type { QuoteEvidence } from "@crosscheck/core/case/quote-evidence";
import type { Score } from "@crosscheck/core/judge/score";
import { excerpt } from "@crosscheck/core/text/format";
import type { ReactNode } from "react";
import { Meter } from "@/ui/meter";
import { StatusIcon } from "@/ui/status";
import { JudgeQuote } from "./judge-quote";

const spaced = (id: string): string => id.replace(/[-_]/g, " ");

/** One judge's grades, each with its reason and its quote. */
export function GradeList({ score, floor }: { score: Score; floor: number }): ReactNode {
  return (
    <div className="space-y-3 text-sm">
      {score.demands?.map((answer) => (
        <Answer key={answer.demand} {...answer} kind="demand" name={excerpt(answer.text, 100)} />
      ))}
      {score.required.map((answer) => (
        <Answer key={answer.id} {...answer} kind="required" name={spaced(answer.id)} />
      ))}
      {score.criteria.map((grade) => (
        <div key={grade.id} className="space-y-1">
          <div className="flex items-baseline gap-2 tabular-nums">
            <h3 className="font-medium first-letter:uppercase">{spaced(grade.id)}</h3>
            <span className="text-xs text-muted">× {grade.weight}</span>
            <span className="ml-auto font-semibold">{grade.score}</span>
          </div>
          <Meter share={grade.score / 10} fill={grade.score < floor ? "bg-bad" : "bg-accent"} />
          {grade.given > grade.score && (
            <p className="text-xs text-bad">
              The judge gave {grade.given}. A failed check caps it at {grade.score}.
            </p>
          )}
          <Grounds {...grade} />
        </div>
      ))}
    </div>
  );
}

type AnswerProps = QuoteEvidence & { name: string; kind: string; met: boolean; reason: string };

function Answer({ name, kind, met, ...grounds }: AnswerProps): ReactNode {
  return (
    <div className="space-y-1">
      <div className="flex items-baseline gap-2">
        <h3 className="min-w-0 font-medium first-letter:uppercase">{name}</h3>
        <span className="text-xs text-muted">{kind}</span>
        <span className="ml-auto flex shrink-0 items-center gap-1 self-start font-semibold">
          <StatusIcon status={met ? "passed" : "failed"} /> {met ? "Yes" : "No"}
        </span>
      </div>
      <Grounds {...grounds} />
    </div>
  );
}

function Grounds({ reason, ...quoted }: QuoteEvidence & { reason: string }): ReactNode {
  return (
    <>
      {reason && <p className="text-xs text-muted">{reason}</p>}
      <JudgeQuote {...quoted} />
    </>
  );
}
