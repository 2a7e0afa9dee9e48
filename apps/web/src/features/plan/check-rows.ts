import { modifiersOf, replacesRead } from "@crosscheck/core/case/check-modifiers";
import type { PlanPreview, PreviewedCheck } from "@crosscheck/core/preview/preview-edits";
import type { GivenCheck } from "@crosscheck/core/suites/fill-check";
import type { PlanEdits } from "./plan-edits";

export interface CheckRow extends PreviewedCheck {
  /** From its verifier and its demand, so it stays through an edit and through changes to other demands. */
  id: string;
  /** Its place in the case's own `checks`. Null for one that is not among them. */
  index: number | null;
  /** A check of the same verifier that names no demand has taken its place. */
  replaced: boolean;
}

/** Checks with one verifier and one demand replace each other, and so are edited together. */
export function slotOf({ verifier, demand }: GivenCheck): string {
  return JSON.stringify([verifier, demand]);
}

export function withIds<Entry extends { given: GivenCheck }>(entries: Entry[]): (Entry & { id: string })[] {
  const seen = new Map<string, number>();
  return entries.map((entry) => {
    const slot = slotOf(entry.given);
    seen.set(slot, (seen.get(slot) ?? 0) + 1);
    return { ...entry, id: `${slot} ${seen.get(slot)}` };
  });
}

export function isSameEntry(a: GivenCheck, b: GivenCheck): boolean {
  const [one, other] = [a, b].map((check) =>
    JSON.stringify([
      slotOf(check),
      check.options,
      check.enabled,
      check.file,
      check.tell === true,
      check.add === true,
      modifiersOf(check),
    ]),
  );
  return one === other;
}

/** The checks as the edits leave them. The preview may be older than the edits, so it only lends its words. */
export function checkRows(preview: PlanPreview, edits: PlanEdits): CheckRow[] {
  const unedited = withIds(preview.checks.filter(({ origin }) => origin !== "user"));
  const known = [...withIds(preview.checks.filter(({ origin }) => origin === "user")), ...unedited];
  const own = withIds((edits.checks ?? []).map((given) => ({ given }))).map(
    ({ given, id }, index): CheckRow => {
      const told =
        known.find((check) => isSameEntry(check.given, given)) ?? known.find((check) => check.id === id);
      const origin = unedited.find((check) => isSameEntry(check.given, given))?.origin ?? "user";
      const { asked = null, problem = null, demands = given.demand ? [given.demand] : [] } = told ?? {};
      return { id, index, given, origin, asked, problem, demands, replaced: false };
    },
  );

  const waived = waiversOf(preview, edits).flatMap(({ demands }) => demands);
  const left = unedited.flatMap((check): CheckRow[] => {
    const isRead = check.origin === "task";
    const replaces = (given: GivenCheck): boolean =>
      isRead ? given.demand !== undefined || replacesRead(given) : !given.add && !check.given.add;
    const rivals = own.filter(({ given }) => given.verifier === check.given.verifier && replaces(given));
    const isAmong = (texts: string[]): boolean =>
      isRead && check.demands.some((text) => texts.includes(text));
    const isEdited = rivals.some(
      ({ given, demands }) => given.demand === check.given.demand || isAmong(demands),
    );
    if (isEdited || isAmong(waived) || (check.origin === "standing" && rivals.length > 0)) return [];
    return [{ ...check, index: null, replaced: rivals.some(({ given }) => given.demand === undefined) }];
  });

  const place = (row: CheckRow): number => {
    const at = unedited.findIndex(({ id }) => id === row.id);
    return at < 0 ? unedited.length : at;
  };
  return [...left, ...own].sort((a, b) => place(a) - place(b));
}

export function waiversOf({ waivers }: PlanPreview, { waive }: PlanEdits): PlanPreview["waivers"] {
  return [...new Set(waive)].map(
    (quote) => waivers.find((waiver) => waiver.quote === quote) ?? { quote, demands: [quote], problem: null },
  );
}
