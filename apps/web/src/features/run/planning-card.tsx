import type { Planning } from "@crosscheck/core/planner/planning";
import { excerpt } from "@crosscheck/core/text/format";
import type { ReactNode } from "react";
import { Card, CardNote } from "@/ui/card";
import { ModelName } from "@/ui/model-name";

/** What a planner proposed, and what code made of it. Shows nothing where none was asked. */
export function PlanningCard({ planning }: { planning: Planning | null }): ReactNode {
  if (!planning?.planner) return null;
  const { plan, planner, problem, refused } = planning;
  const proposals = [
    ...plan.checks
      .filter(({ origin }) => origin === "planner")
      .map(({ asked, source }) => ({ proposed: asked, words: source?.text, why: null })),
    ...refused.map(({ demand, proposed, why }) => ({ proposed, words: plan.demands?.[demand]?.text, why })),
  ];
  return (
    <Card title="Planner" aside={<ModelName id={planner} />}>
      {proposals.length === 0 && (
        <CardNote>
          {problem
            ? `Its reply could not be used: ${problem}.`
            : "It found nothing more that code can measure."}
        </CardNote>
      )}
      <ul className="divide-y text-sm">
        {proposals.map(({ proposed, words, why }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: an attempt's proposals never change
          <li key={index} className="px-4 py-2.5">
            <p className="flex items-baseline justify-between gap-3">
              <span className="min-w-0 font-medium">{excerpt(proposed, 160)}</span>
              <span className="shrink-0 text-xs text-muted">
                {why === null ? "Accepted" : "Refused by code"}
              </span>
            </p>
            {words && <q className="block text-xs text-muted">{excerpt(words, 100)}</q>}
            {why && <p className="mt-1 text-xs first-letter:uppercase">{why}</p>}
          </li>
        ))}
      </ul>
    </Card>
  );
}
