import { formatNumber } from "@crosscheck/core/text/format";
import type { Figure } from "@/ui/figure-tiles";

const troubles = [
  { verdict: "failed", label: "Failed", note: "by a check or the judge" },
  { verdict: "unchecked", label: "Unchecked", note: "nothing wrong, but no pass earned" },
  { verdict: "inconclusive", label: "Inconclusive", note: "neither passed nor failed" },
] as const;

type Trouble = (typeof troubles)[number]["verdict"];

/** The tiles for the runs that did not pass. */
export function verdictFigures(
  counts: Record<Trouble, number>,
  link: (verdict: Trouble) => string,
): Figure[] {
  return troubles.map(({ verdict, label, note }) => ({
    label,
    value: formatNumber(counts[verdict]),
    notes: [note],
    href: link(verdict),
  }));
}
