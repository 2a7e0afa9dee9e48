import { requestedPaths } from "@crosscheck/core/case/plan";
import type { PlanPreview } from "@crosscheck/core/preview/preview-edits";
import type { VerifierEntry } from "@crosscheck/core/preview/preview-plan";
import type { GivenCheck } from "@crosscheck/core/suites/fill-check";
import { useState } from "react";
import type { CheckActions } from "./check-item";
import { slotOf } from "./check-rows";
import { editChecks } from "./edit-checks";
import type { PlanEdits } from "./plan-edits";

/** The pressed button may be about to go, and the keyboard should not lose its place with it. */
export function keepFocus(): void {
  document.activeElement?.closest<HTMLElement>("[data-keeps-focus]")?.focus({ preventScroll: true });
}

/** What can be done to the checks, of which one at a time is open. */
export function useCheckActions(
  preview: PlanPreview,
  edits: PlanEdits,
  verifiers: VerifierEntry[],
  tellsByDefault: boolean,
  onChange: (checks: GivenCheck[]) => void,
): CheckActions {
  const [openId, setOpenId] = useState<string | null>(null);
  const editing = editChecks(preview, edits);
  return {
    verifiers,
    files: requestedPaths(preview.plan),
    tellsByDefault,
    openId,
    toggle: ({ id }) => setOpenId(id === openId ? null : id),
    add(check) {
      const { checks, id = null } = editing.add(check);
      onChange(checks);
      setOpenId(id);
    },
    set: (row, check) => onChange(editing.set(row, check)),
    remove(row) {
      keepFocus();
      // Checks with one verifier and one demand are told apart only by their order.
      if (openId?.startsWith(slotOf(row.given))) setOpenId(null);
      onChange(editing.remove(row));
    },
    turnOn(row) {
      keepFocus();
      onChange(editing.turnOn(row));
    },
  };
}
