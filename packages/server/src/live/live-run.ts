import type { CheckedExchange } from "@crosscheck/core/live/check-exchange";

/** Whose run an exchange becomes. */
export interface LiveOwner {
  /** A UUID of version 7, whose time becomes the run's. */
  runId: string;
  projectId: string;
  personId: string;
}

export type LiveRun = LiveOwner & CheckedExchange;
