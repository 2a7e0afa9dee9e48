import { finishedRuns } from "@crosscheck/core/batches/finished-runs";
import type { CaseLine } from "@crosscheck/server/batches/history/case-history";
import type { ReactNode } from "react";

interface CaseResultsProps {
  cells: CaseLine["cells"];
  /** Those of the cells come last. */
  batches: { id: string; name: string }[];
  link(batchId: string): string;
}

/** One case in each of the latest batches. A page has hundreds of these marks, so each is one bare element. */
export function CaseResults({ cells, batches, link }: CaseResultsProps): ReactNode {
  return (
    <span className="flex text-xs font-medium text-unsure *:grid *:h-6 *:w-8 *:place-items-center *:rounded-md [&>a:hover]:bg-sunken">
      {batches.slice(-cells.length).map(({ id, name }, column) => {
        const cell = cells[column];
        if (!cell)
          return (
            <span key={id} aria-hidden className="text-edge">
              ·
            </span>
          );
        const runs = finishedRuns(cell);
        const uniform = (["passed", "failed", "unchecked", "inconclusive"] as const).find(
          (verdict) => cell[verdict] === runs,
        );
        const open = cell.unchecked > 0 ? `, ${cell.unchecked} unchecked` : "";
        return (
          <a
            key={id}
            href={link(id)}
            title={`${name}: ${uniform ?? `${cell.passed} of ${runs} passed${open}`}`}
            data-glyph={uniform}
          >
            {!uniform && `${cell.passed}/${runs}`}
          </a>
        );
      })}
    </span>
  );
}
