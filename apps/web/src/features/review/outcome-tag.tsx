import { type Outcome, overturns } from "@crosscheck/core/reviews/outcome";
import type { Verdict } from "@crosscheck/core/run/run-event";
import clsx from "clsx";
import { ThumbsDown, ThumbsUp } from "lucide-react";
import type { ReactNode } from "react";

/** A person's decision. Outlined, where the machine's verdict beside it is filled. */
export function OutcomeTag({ outcome, verdict }: { outcome: Outcome; verdict: Verdict | null }): ReactNode {
  const Icon = outcome === "good" ? ThumbsUp : ThumbsDown;
  return (
    <span
      className={clsx(
        "inline-flex shrink-0 items-center gap-1 rounded-full border border-current/40 px-2 py-px text-xs font-medium whitespace-nowrap",
        outcome === "good" ? "text-good" : "text-bad",
      )}
    >
      <Icon className="size-3" /> {overturns(outcome, verdict) ? "Overturned:" : "Reviewed:"} {outcome}
    </span>
  );
}
