import { formatBudget, heldUnder } from "@crosscheck/core/ledger/budget";
import { formatCostPerPass, formatDollars } from "@crosscheck/core/ledger/format-usage";
import { formatNumber, plural } from "@crosscheck/core/text/format";
import type { CostReport, CostSummary } from "@crosscheck/server/ledger/cost-report-schema";
import type { ReactNode } from "react";
import { type Figure, FigureTiles } from "@/ui/figure-tiles";
import { formatDuration, percent } from "@/ui/format";
import { usedShare } from "./budget-meter";
import { figureOf, type Measure, sizeOf } from "./measure";
import type { CallsLink, ReportProps } from "./report-props";
import { caveatsOf, spendFigure, tokensFigure } from "./usage-figures";

function perResultOf(
  { costUsd, tokens, of }: NonNullable<CostSummary["perVerifiedResult"]>,
  measure: Measure,
): string {
  if (measure === "cost") return costUsd === null ? figureOf(of, measure) : formatCostPerPass(costUsd, of);
  if (tokens === null) return figureOf(of, measure);
  return `${of.unknownCalls > 0 ? "≥\u00a0" : ""}${formatNumber(tokens)}`;
}

/** A period's figures, each in the same place whichever period it is. */
function figuresOf(
  { usage, discarded, perVerifiedResult: each }: CostSummary,
  measure: Measure,
  link: CallsLink,
): Figure[] {
  const perResult: Figure = {
    label: `${measure === "cost" ? "Cost" : "Tokens"} per verified result`,
    value: each ? perResultOf(each, measure) : "–",
    notes: [
      each
        ? `${plural(usage.passedRuns, "pass", "passes")}, with judges, revisions and failed runs`
        : "none of the team's own runs passed",
      ...(each ? caveatsOf(each.of, measure) : []),
    ],
    href: link({ purpose: "work" }),
  };
  const thrownAway: Figure = {
    label: "On drafts thrown away",
    value: percent(sizeOf(discarded, measure), sizeOf(usage, measure)),
    notes: [
      discarded.calls === 0
        ? "none in the team's own runs"
        : `${figureOf(discarded, measure)}${measure === "tokens" ? " tokens" : ""} in ${plural(discarded.calls, "call")}`,
      ...caveatsOf(discarded, measure),
    ],
    href: link({ discarded: "true" }),
  };
  const time = {
    label: "Model time",
    value: usage.durationMs > 0 ? formatDuration(usage.durationMs) : "–",
    notes: ["the calls' durations, added up"],
    href: link(),
  };
  return measure === "cost"
    ? [spendFigure(usage, link()), perResult, thrownAway, tokensFigure(usage, link())]
    : [tokensFigure(usage, link()), time, perResult, thrownAway];
}

function budgetFigure({ budgets }: CostReport): Figure {
  const [tightest] = budgets;
  const figure = { label: "Budget left", href: "/costs/budgets" };
  if (!tightest) return { ...figure, value: "No budget", notes: ["a project can have one for each month"] };
  const { left, limit, binds, project } = tightest;
  const held = heldUnder({ ...tightest, limit: { [binds]: limit[binds] } });
  return {
    ...figure,
    value: binds === "usd" ? formatDollars(left.usd ?? "0") : formatNumber(left.tokens ?? 0),
    notes: [
      `of ${formatBudget({ [binds]: limit[binds] })} this month in ${project.name}`,
      `${usedShare(tightest)} used`,
      held !== null && `${formatBudget(held)} of that held for calls without counts`,
      budgets.length > 1 && `the tightest of ${budgets.length}`,
    ],
  };
}

export function Headline({ report, measure, link }: ReportProps): ReactNode {
  const before = report.previous.usage.calls > 0 ? figuresOf(report.previous, measure, link) : [];
  const figures = figuresOf(report, measure, link).map((figure, place) => ({
    ...figure,
    before: before[place]?.value,
  }));
  return <FigureTiles figures={[...figures, budgetFigure(report)]} />;
}
