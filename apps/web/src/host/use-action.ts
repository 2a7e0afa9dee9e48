import { useLayoutEffect, useRef, useState, useTransition } from "react";
import { isConflict } from "./api";

export interface Action {
  /** True until the work, and any navigation that it starts, is done. */
  busy: boolean;
  error: string | null;
  /** Whether the error is a refusal for what the server holds now, such as somebody else's change. */
  conflict: boolean;
  clear(): void;
  /** Does nothing while busy. `after` runs on success, for navigating or refreshing. */
  perform<Result>(work: () => Promise<Result>, after?: (result: Result) => void): void;
}

export function useAction(): Action {
  const [pending, startTransition] = useTransition();
  const [failure, setFailure] = useState<Error | null>(null);
  // An error shows before its transition ends, and whoever has seen it may try again.
  const busy = pending && failure === null;
  // `perform` may be kept from an earlier render, as by a question that waits for its answer.
  const busyNow = useRef(busy);
  useLayoutEffect(() => {
    busyNow.current = busy;
  });
  return {
    busy,
    error: failure?.message ?? null,
    conflict: isConflict(failure),
    clear: () => setFailure(null),
    perform(work, after) {
      if (busyNow.current) return;
      busyNow.current = true;
      setFailure(null);
      startTransition(async () => {
        try {
          const result = await work();
          startTransition(() => after?.(result));
        } catch (error) {
          setFailure(error instanceof Error ? error : new Error(String(error)));
        }
      });
    },
  };
}
