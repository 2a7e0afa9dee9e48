import type { Comparison } from "./comparison";
import { groupBy, type ResultRow } from "./result-row";

export interface ProducerPair<Row> {
  /** Null for outputs whose maker is not named. */
  producer: string | null;
  baselineProducer: string | null;
  before: Row[];
  after: Row[];
}

/**
 * Each producer of the candidate with itself in the baseline. A new one is set against each that it may have
 * replaced, or else against each there is. Taken together, one producer's rise would hide another's fall.
 */
export function pairProducers<Row extends ResultRow>(
  baseline: readonly Row[],
  candidate: readonly Row[],
): ProducerPair<Row>[] {
  const earlier = groupBy(baseline, ({ producer }) => producer);
  const later = groupBy(candidate, ({ producer }) => producer);
  const named = [...earlier.keys()].filter((producer) => producer !== null);
  const gone = named.filter((producer) => !later.has(producer));
  const others = [gone, named, [null]].find((list) => list.length > 0) ?? [];
  return [...later].flatMap(([producer, after]) =>
    (earlier.has(producer) ? [producer] : others).map((baselineProducer) => ({
      producer,
      baselineProducer,
      before: earlier.get(baselineProducer) ?? [],
      after,
    })),
  );
}

/** Sorts a clear fall first, then by the change in pass rate, and what could not be compared last. */
export function worstFirst(a: Comparison, b: Comparison): number {
  const fell = ({ passRate, score }: Comparison): number =>
    Number(passRate?.direction === "worse" || score?.direction === "worse");
  const gain = ({ passRate }: Comparison): number => passRate?.difference.value ?? 2;
  return fell(b) - fell(a) || gain(a) - gain(b);
}

/** "a", or "a against b". */
export function pairName({
  producer,
  baselineProducer,
}: Omit<ProducerPair<never>, "before" | "after">): string {
  return [...new Set([producer, baselineProducer])].map((name) => name ?? "given outputs").join(" against ");
}
