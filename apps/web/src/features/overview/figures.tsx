import { finishedRuns } from "@crosscheck/core/batches/finished-runs";
import { formatNumber, plural } from "@crosscheck/core/text/format";
import type { Overview } from "@crosscheck/server/runs/overview";
import type { ReactNode } from "react";
import { spendFigure, tokensFigure } from "@/features/costs/usage-figures";
import type { Query } from "@/host/query";
import { type Figure, FigureTiles } from "@/ui/figure-tiles";
import { percent } from "@/ui/format";
import { verdictFigures } from "./verdict-figures";

interface FiguresProps {
  overview: Overview;
  runsLink(filter: Query): string;
  callsLink: string;
  costsLink: string;
}

export function Figures({ overview, runsLink, callsLink, costsLink }: FiguresProps): ReactNode {
  const { verdicts, unjudged, stoppedByBudget, firstDrafts, firstPasses, usage } = overview;
  const finished = finishedRuns(verdicts) - stoppedByBudget;
  const figures: Figure[] = [
    {
      label: "Pass rate",
      value: percent(verdicts.passed, finished),
      beside: firstDrafts > 0 ? `First drafts ${percent(firstPasses, firstDrafts)}` : null,
      notes: [
        `${formatNumber(verdicts.passed)} of ${plural(finished, "run")}`,
        verdicts.unchecked > 0 && `${formatNumber(verdicts.unchecked)} unchecked`,
        stoppedByBudget > 0 && `${formatNumber(stoppedByBudget)} more stopped by a budget`,
        unjudged > 0 && `${formatNumber(unjudged)} not judged`,
      ],
      href: runsLink({ verdict: "passed" }),
    },
    ...verdictFigures(verdicts, (verdict) => runsLink({ verdict })),
    tokensFigure(usage, callsLink),
    spendFigure(usage, costsLink),
  ];
  return <FigureTiles figures={figures} />;
}
