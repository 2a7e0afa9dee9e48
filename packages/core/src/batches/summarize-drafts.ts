import { resultOf, unchecked } from "../run/result";
import { mean } from "../statistics/mean-interval";
import { groupBy, type ResultRow } from "./result-row";
import { type BatchSummary, passRateOf, summarizeBatch } from "./summarize-batch";

export interface DraftScore {
  draft: number;
  composite: number;
  criteria: Record<string, number>;
}

export interface DraftsRow extends ResultRow {
  /** The number of the delivered draft. */
  draft: number | null;
  /** Of each draft that was judged, in order. */
  scores: DraftScore[];
}

export interface DraftsSummary {
  /** Every scale that was applied, as one key. Empty when nothing was judged. */
  judging: string;
  /** As if each run had stopped at its first draft. Scores are those of the first draft that was judged. */
  first: BatchSummary;
  final: BatchSummary;
  criteria: { scale: string; id: string; first: number; final: number }[];
}

/** What repair and revision added: the first drafts beside the delivered ones. */
export function summarizeDrafts(rows: readonly DraftsRow[]): DraftsSummary {
  const firsts = rows.map(
    ({ caseId, producer, variant, cancelled, scale, verdict, cause, draft, score, scores }): ResultRow => {
      // A first draft with nothing wrong ends its run, so a later one is delivered only when it failed.
      const isSound = verdict === "passed" || resultOf({ verdict, cause }) === unchecked;
      const first = isSound && draft !== 1 ? "failed" : verdict;
      const firstScore = score === null ? null : (scores[0]?.composite ?? null);
      return { caseId, producer, variant, cancelled, scale, verdict: first, cause, score: firstScore };
    },
  );
  const grades = rows.flatMap(({ scale, draft, scores }) => {
    const final = scores.find((score) => score.draft === draft);
    return scale && final ? { scale, first: (scores[0] ?? final).criteria, final: final.criteria } : [];
  });
  const criteria = [...groupBy(grades, ({ scale }) => scale)].flatMap(([scale, own]) =>
    Object.keys(own[0]?.final ?? {})
      .sort()
      .map((id) => ({
        scale,
        id,
        first: mean(own.flatMap(({ first }) => first[id] ?? [])),
        final: mean(own.flatMap(({ final }) => final[id] ?? [])),
      })),
  );
  return { judging: judgingOf(rows), first: ofWork(firsts), final: ofWork(rows), criteria };
}

/** An outage says nothing of the work, so the rate leaves it out. Where it took most runs, the rest are no fair sample. */
function ofWork(rows: readonly ResultRow[]): BatchSummary {
  const sound = rows.filter((row) => resultOf(row) !== "inconclusive");
  return { ...summarizeBatch(rows), passRate: 2 * sound.length < rows.length ? null : passRateOf(sound) };
}

function judgingOf(rows: readonly Pick<ResultRow, "scale">[]): string {
  return [...new Set(rows.flatMap(({ scale }) => scale ?? []))].sort().join("; ");
}
