import type { Column } from "@crosscheck/core/batches/column";
import { withQuery } from "@/host/query";

/** The page that compares a column of one batch with a column of another, or of the same. */
export function compareLink(
  baseline: string | undefined,
  before: Column,
  candidate: string | undefined,
  after: Column,
): string {
  return withQuery("/batches/compare", {
    baseline,
    baselineProducer: before.producer ?? undefined,
    baselineVariant: before.variant ?? undefined,
    candidate,
    producer: after.producer ?? undefined,
    variant: after.variant ?? undefined,
  });
}
