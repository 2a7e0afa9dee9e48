import { demandsOf } from "@crosscheck/core/judge/coverage";
import { limits } from "@crosscheck/core/limits";
import type { PlanPreview } from "@crosscheck/core/preview/preview-edits";
import { excerpt, plural } from "@crosscheck/core/text/format";
import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { Notice } from "@/ui/notice";
import { type CheckActions, CheckItem } from "./check-item";
import { type CheckRow, checkRows, waiversOf } from "./check-rows";
import { DemandItem } from "./demand-item";
import type { PlanEdits } from "./plan-edits";
import { coverageOf } from "./plan-labels";

interface PlanListsProps {
  preview: PlanPreview;
  edits: PlanEdits;
  hasJudge: boolean;
  actions: CheckActions;
  onWaive(waive: string[]): void;
}

/** The demands with their checks, then the edits and checks that belong to none. */
export function PlanLists({ preview, edits, hasJudge, actions, onWaive }: PlanListsProps): ReactNode {
  const shown = preview.demands.slice(0, limits.checks);
  const planned = demandsOf(preview.plan, hasJudge);
  const rows = checkRows(preview, edits);
  const waivers = waiversOf(preview, edits);
  const isShown = (text: string | undefined): boolean => shown.some((demand) => demand.text === text);
  const isStanding = ({ given }: CheckRow): number =>
    Number(actions.verifiers.some(({ id, standing }) => standing && id === given.verifier));
  const others = rows
    .filter(({ demands }) => !isShown(demands[0]))
    .sort((a, b) => isStanding(a) - isStanding(b));
  const quotes = waivers.map(({ quote }) => quote);
  return (
    <>
      <ul aria-label="Demands" className="divide-y border-t text-sm empty:hidden">
        {shown.map((demand) => {
          const { text } = demand;
          const same = planned.filter((other) => other.text === text);
          const kept = waivers.flatMap(({ quote, demands }) => (demands.includes(text) ? [] : quote));
          return (
            <DemandItem
              key={text}
              demand={demand}
              coverage={coverageOf(
                same.find(({ checkedBy }) => !checkedBy) ?? same[0] ?? { checkedBy: null },
              )}
              rows={rows.filter(({ demands }) => demands[0] === text)}
              actions={actions}
              isWaived={kept.length < quotes.length}
              onWaive={(waived) => onWaive(waived ? [...kept, text] : kept)}
            />
          );
        })}
        {preview.demands.length > shown.length && (
          <li className="px-4 py-2 text-xs text-muted">
            And {plural(preview.demands.length - shown.length, "more demand")}, marked in the task.
          </li>
        )}
      </ul>
      <ul aria-label="Other checks" className="border-t py-1.5 pr-2.5 pl-4 text-sm empty:hidden">
        {waivers
          .filter(({ demands }) => !demands.some(isShown))
          .map(({ quote, problem }) => (
            <li key={quote}>
              <div className="flex items-center justify-between gap-2 text-muted">
                <q className="min-w-0">{excerpt(quote, 120)}</q>
                <Button variant="quiet" onClick={() => onWaive(quotes.filter((other) => other !== quote))}>
                  Unwaive
                </Button>
              </div>
              <Notice>{problem}</Notice>
            </li>
          ))}
        {others.map((row) => (
          <CheckItem key={row.id} row={row} actions={actions} quoted />
        ))}
      </ul>
    </>
  );
}
