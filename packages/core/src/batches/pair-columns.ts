import { byColumn, type Column, columnName, isIn } from "./column";
import type { Comparison } from "./comparison";
import type { ResultRow } from "./result-row";

export interface PairedColumns extends Column {
  baselineProducer: string | null;
  baselineVariant: string | null;
}

export interface ColumnPair<Row> extends PairedColumns {
  before: Row[];
  after: Row[];
}

/**
 * Each column of the candidate with itself in the baseline. A new one is set against those that share its
 * producer or else its variant, and of them against each that it may have replaced, or else against each.
 * Taken together, one column's rise would hide another's fall.
 */
export function pairColumns<Row extends ResultRow>(
  baseline: readonly Row[],
  candidate: readonly Row[],
): ColumnPair<Row>[] {
  const [earlier, later] = [byColumn(baseline), byColumn(candidate)];
  if (earlier.length === 0) earlier.push([{ producer: null, variant: null }, []]);
  return later.flatMap(([column, after]) => {
    const preferences: ((other: Column) => boolean)[] = [
      isIn(column),
      ({ producer }) => producer !== null,
      isIn({ producer: column.producer }),
      isIn({ variant: column.variant }),
      (other) => !later.some(([kept]) => isIn(other)(kept)),
    ];
    const nearest = preferences.reduce((left, prefers) => {
      const preferred = left.filter(([other]) => prefers(other));
      return preferred.length > 0 ? preferred : left;
    }, earlier);
    return nearest.map(([{ producer, variant }, before]) => ({
      ...column,
      baselineProducer: producer,
      baselineVariant: variant,
      before,
      after,
    }));
  });
}

export function baselineColumn(pair: Omit<PairedColumns, keyof Column>): Column {
  return { producer: pair.baselineProducer, variant: pair.baselineVariant };
}

/** Sorts a clear fall first, then by the change in pass rate, and what could not be compared last. */
export function worstFirst(a: Comparison, b: Comparison): number {
  const fell = ({ passRate, score }: Comparison): number =>
    Number(passRate?.direction === "worse" || score?.direction === "worse");
  const gain = ({ passRate }: Comparison): number => passRate?.difference.value ?? 2;
  return fell(b) - fell(a) || gain(a) - gain(b);
}

/** "a", or "a against b". */
export function pairName(pair: PairedColumns): string {
  return [...new Set([columnName(pair), columnName(baselineColumn(pair))])].join(" against ");
}
