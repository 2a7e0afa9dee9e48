import { judgedAs, type PassMark } from "../judge/score";
import { type DraftState, standingOf, withoutTests } from "./run-state";

const standings = { passed: 2, inconclusive: 1, failed: 0 };

function merits(draft: DraftState, mark: PassMark): number[] {
  const failures = draft.verification?.findings.filter(({ status }) => status === "failed").length ?? 0;
  return [
    Number(draft.stop !== "runaway"),
    standings[standingOf(draft)],
    draft.score ? standings[judgedAs(draft.score, mark)] : 0,
    draft.score?.composite ?? -1,
    -failures,
  ];
}

/** Positive when `a` is the better draft: not stopped and verified first, then good enough for the judge, then by score. */
export function compareDrafts(a: DraftState, b: DraftState, mark: PassMark): number {
  const others = merits(withoutTests(b), mark);
  return (
    merits(withoutTests(a), mark)
      .map((merit, index) => merit - (others[index] ?? 0))
      .find((gap) => gap !== 0) ?? 0
  );
}

/** The draft to deliver. Of equals it is the earliest, since a later one improved nothing. */
export function bestDraft(drafts: DraftState[], mark: PassMark): DraftState | null {
  return drafts
    .filter((draft) => draft.verification !== null)
    .reduce<DraftState | null>(
      (best, draft) => (!best || compareDrafts(draft, best, mark) > 0 ? draft : best),
      null,
    );
}
