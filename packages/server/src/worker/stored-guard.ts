import type { BudgetGuard } from "@crosscheck/core/ledger/budget-guard";
import { BudgetError } from "@crosscheck/core/ledger/budget-guard";
import { onAbort } from "@crosscheck/providers/on-abort";
import type { CallRequest } from "../ledger/admissions";
import type { Notices } from "../platform/notices";
import { Wakeup } from "../platform/wakeup";
import type { AttemptLog } from "./attempt-log";

/** How often a waiting call asks again when no notice comes. */
const pollMilliseconds = 2000;

/** A call's pending row is its reservation, so admitting a call and storing its start are one commit. */
export function storedGuard(
  log: AttemptLog,
  notices: Notices,
  owner: Omit<CallRequest, "call">,
  onWaiting: (waiting: boolean) => void,
): BudgetGuard {
  return {
    async reserve(call, signal) {
      const wakeup = new Wakeup();
      const unlisten: (() => void)[] = [];
      try {
        for (;;) {
          signal.throwIfAborted();
          const admission = await log.save({ ...owner, call });
          if (admission?.type === "start") return { capsMoney: admission.capsMoney };
          if (admission?.type === "stop") throw new BudgetError(admission.message);
          onWaiting(true);
          if (unlisten.length > 0) await wakeup.wait(pollMilliseconds);
          // Most calls never wait, and need not hear every other run's notices.
          else
            unlisten.push(
              notices.subscribe(({ type }) => type === "changed" && wakeup.notify()),
              onAbort(signal, () => wakeup.notify()),
            );
          onWaiting(false);
        }
      } finally {
        for (const stop of unlisten) stop();
      }
    },
  };
}
