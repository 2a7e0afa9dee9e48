import type { PlannedDemand } from "@crosscheck/core/case/plan";
import { createElement, Fragment, type ReactNode } from "react";
import { type Coverage, coverageOf, coverages } from "./plan-labels";

interface MarkedDemandsProps {
  text: string;
  demands: PlannedDemand[];
  /** Whether `text` is the system prompt. */
  system?: boolean;
}

/** A task with a sign and an underline on each demand. Where they nest, the inner one shows. */
export function MarkedDemands({ text, demands, system = false }: MarkedDemandsProps): ReactNode {
  const size = ({ range }: PlannedDemand): number => range[1] - range[0];
  const own = demands.filter((demand) => Boolean(demand.system) === system).sort((a, b) => size(b) - size(a));
  const owners = new Int32Array(text.length).fill(-1);
  for (const [index, { range }] of own.entries()) owners.fill(index, ...range);

  const pieces: ReactNode[] = [];
  const signed = new Set<PlannedDemand>();
  for (let [start, end] = [0, 0]; start < text.length; start = end) {
    while (owners[end] === owners[start]) end++;
    const demand = own[owners[start] ?? -1];
    const words = text.slice(start, end);
    if (!demand) {
      pieces.push(words);
      continue;
    }
    const coverage = coverageOf(demand);
    pieces.push(
      <span
        data-demand={coverage}
        data-glyph={signed.has(demand) ? undefined : coverage}
        title={coverages[coverage]}
      >
        {words}
      </span>,
    );
    signed.add(demand);
  }
  return createElement(Fragment, null, ...pieces);
}

export function CoverageLabel({ coverage }: { coverage: Coverage }): ReactNode {
  return (
    <span
      data-glyph={coverage}
      className="inline-flex shrink-0 items-center gap-1 text-xs text-(--glyph-colour)"
    >
      {coverages[coverage]}
    </span>
  );
}

/** What the signs in use mean. */
export function DemandLegend({ demands }: { demands: PlannedDemand[] }): ReactNode {
  const used = (Object.keys(coverages) as Coverage[]).filter((coverage) =>
    demands.some((demand) => coverageOf(demand) === coverage),
  );
  return used.map((coverage) => <CoverageLabel key={coverage} coverage={coverage} />);
}
