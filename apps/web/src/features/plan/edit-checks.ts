import type { PlanPreview } from "@crosscheck/core/preview/preview-edits";
import type { GivenCheck } from "@crosscheck/core/suites/fill-check";
import { type CheckRow, checkRows, isSameEntry, slotOf, withIds } from "./check-rows";
import type { PlanEdits } from "./plan-edits";

/** Each gives the case's `checks` after the change. */
export interface CheckEditing {
  add(check: GivenCheck): { checks: GivenCheck[]; id: string | undefined };
  set(row: CheckRow, check: GivenCheck): GivenCheck[];
  remove(row: CheckRow): GivenCheck[];
  turnOn(row: CheckRow): GivenCheck[];
}

export function editChecks(preview: PlanPreview, edits: PlanEdits): CheckEditing {
  const own = edits.checks ?? [];
  const rows = checkRows(preview, edits);
  const inSlot = (checks: GivenCheck[], check: GivenCheck): GivenCheck[] =>
    checks.filter((other) => slotOf(other) === slotOf(check));
  const unedited = preview.checks.flatMap(({ origin, given }) => (origin === "user" ? [] : given));

  /** An entry replaces others of its verifier, so those are written down first. */
  const keeping = ({ verifier, demand }: GivenCheck): GivenCheck[] => [
    ...own,
    ...rows
      .filter(({ index, replaced, given }) => index === null && !replaced && given.verifier === verifier)
      .map(({ given }) => given)
      .filter((given) => demand === undefined || given.demand === demand),
  ];

  /** Without the entries that only repeat what would be checked anyway. */
  const tidy = (checks: GivenCheck[]): GivenCheck[] =>
    checks.filter((check) => {
      if (checks.some(({ verifier, demand }) => verifier === check.verifier && demand === undefined))
        return true;
      const [now, before] = [inSlot(checks, check), inSlot(unedited, check)];
      return (
        now.length !== before.length || !before.every((one) => now.some((other) => isSameEntry(one, other)))
      );
    });

  const placeOf = (row: CheckRow, checks: GivenCheck[]): number => row.index ?? checks.indexOf(row.given);
  return {
    add(check) {
      const kept = keeping(check).filter(
        (other) => other.enabled !== false || slotOf(other) !== slotOf(check),
      );
      const checks = [...kept, check];
      return { checks, id: withIds(checks.map((given) => ({ given }))).at(-1)?.id };
    },
    set(row, check) {
      const checks = keeping(row.given);
      return checks.with(placeOf(row, checks), check);
    },
    remove(row) {
      const checks = keeping(row.given);
      const rest = checks.toSpliced(placeOf(row, checks), 1);
      const { verifier, demand } = row.given;
      const wouldReturn = inSlot(rest, row.given).length === 0 && inSlot(unedited, row.given).length > 0;
      return wouldReturn ? [...rest, { verifier, demand, enabled: false }] : tidy(rest);
    },
    turnOn(row) {
      if (row.index === null) return [...own, ...inSlot(unedited, row.given)];
      const rest = own.toSpliced(row.index, 1);
      const isReplaced = rest.some(
        ({ verifier, demand }) => verifier === row.given.verifier && demand === undefined,
      );
      return isReplaced ? [...rest, ...inSlot(unedited, row.given)] : tidy(rest);
    },
  };
}
