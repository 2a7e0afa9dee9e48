import { byColumn } from "@crosscheck/core/batches/column";
import type { Transaction } from "@crosscheck/db/database";
import type { Result } from "./list-results";

/** The start of a run's delivered draft. */
export interface Answer {
  /** Null once it is pruned. */
  text: string | null;
  cut: boolean;
}

const shownBytes = 800;

/** Of each column's repeats of one case, the one most worth reading: one that failed, if any did. */
export function tellingRuns(results: Result[]): Result[] {
  return byColumn(results).flatMap(
    ([, own]) =>
      own.find(({ verdict }) => verdict === "failed") ??
      own.find(({ verdict }) => verdict === "passed") ??
      own.slice(0, 1),
  );
}

/** By run. A run that has delivered no draft has none. */
export async function loadAnswers(db: Transaction, runs: Result[]): Promise<Record<string, Answer>> {
  const rows = await db.$queryRaw<{ id: string; start: Uint8Array | null; cut: boolean | null }[]>`
    SELECT r.id::text, d.* FROM unnest(${runs.map(({ runId }) => runId)}::uuid[], ${runs.map(({ attempt }) => attempt)}::int[]) r(id, attempt),
      LATERAL (
        SELECT substring(reply FOR ${shownBytes}::int) AS start, octet_length(reply) > ${shownBytes}::int AS cut FROM draft
        WHERE ("runId", attempt) = (r.id, r.attempt)
          AND number = (SELECT draft FROM attempt WHERE ("runId", number) = (r.id, r.attempt)) OFFSET 0
      ) d`;
  // As a stream, so that a character which the cut has split is held back.
  const textOf = (start: Uint8Array): string => new TextDecoder().decode(start, { stream: true });
  return Object.fromEntries(
    rows.map(({ id, start, cut }) => [id, { text: start && textOf(start), cut: cut ?? false }]),
  );
}
