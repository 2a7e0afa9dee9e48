export interface Target {
  set: string;
  measure: string;
  direction: "at least" | "at most";
  /** In percent. */
  target: number;
  /** For a target that is known to be missed: the figure that must still hold. */
  reached?: number;
}

export interface Tally {
  count: number;
  of: number;
}

export type Figure = Target & Tally;

export type Result = "met" | "missed" | "no rows";

/** How many of the outcomes are true. */
export function tally(outcomes: boolean[]): Tally {
  return { count: outcomes.filter(Boolean).length, of: outcomes.length };
}

export function resultOf({ count, of, direction, target }: Figure): Result {
  if (of === 0) return "no rows";
  const isMet = direction === "at least" ? count * 100 >= target * of : count * 100 <= target * of;
  return isMet ? "met" : "missed";
}

/** Whether a figure meets its target, or is no worse than it is known to be. */
export function holds(figure: Figure): boolean {
  return resultOf({ ...figure, target: figure.reached ?? figure.target }) === "met";
}

export function formatFigures(figures: Figure[]): string {
  const header = ["Set", "Measure", "Rows", "Measured", "Target", "Result"];
  const rows = figures.map((figure) => [
    figure.set,
    figure.measure,
    `${figure.count}/${figure.of}`,
    figure.of === 0 ? "" : `${((100 * figure.count) / figure.of).toFixed(1)}%`,
    `${figure.direction} ${figure.target}%`,
    resultOf(figure),
  ]);
  const widths = header.map((title, column) =>
    Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  return [header, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}
