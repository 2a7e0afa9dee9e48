import type { Batch } from "@crosscheck/server/batches/get-batch";
import clsx from "clsx";
import { Check, CirclePause } from "lucide-react";
import type { ReactNode } from "react";
import { StatusBadge } from "@/ui/status";

/** Finished is no verdict, so it has none of their colours. */
export function BatchStatus({ batch, large }: { batch: Batch; large?: boolean }): ReactNode {
  if (batch.status !== "finished") return <StatusBadge status={batch.status} large={large} />;
  const stopped = batch.stoppedByBudget > 0;
  const Icon = stopped ? CirclePause : Check;
  return (
    <span
      className={clsx(
        "inline-flex items-center gap-1 rounded-full font-medium",
        stopped ? "bg-unsure-soft text-unsure" : "bg-sunken",
        large ? "px-2.5 py-1 text-sm" : "px-2 py-0.5 text-xs",
      )}
    >
      <Icon className="size-3.5" />
      {stopped ? `Stopped${large ? " by the budget" : ""}` : "Finished"}
    </span>
  );
}

const fills = {
  passed: "bg-good",
  failed: "bg-bad",
  unchecked: "bg-open",
  inconclusive: "bg-unsure",
  cancelled: "bg-edge",
} as const;

/** The verdicts so far, for counts that stand beside it in words. What is pending stays empty. */
export function VerdictBar({
  counts,
  className,
}: {
  counts: Batch["counts"];
  className?: string;
}): ReactNode {
  const size = Object.values(counts).reduce((sum, count) => sum + count, 0);
  return (
    <div aria-hidden className={clsx("flex h-1.5 gap-px overflow-hidden rounded-full bg-sunken", className)}>
      {Object.entries(fills).map(([name, fill]) => {
        const count = counts[name as keyof typeof fills];
        return (
          count > 0 && (
            <div
              key={name}
              className={clsx("min-w-0.5", fill)}
              style={{ width: `${(count / size) * 100}%` }}
            />
          )
        );
      })}
    </div>
  );
}

export function isLive({ status }: Pick<Batch, "status">): boolean {
  return status === "queued" || status === "running";
}

/** A large batch takes longer to read, and changes less in a moment. */
export function refreshSeconds(size: number): number {
  return Math.max(2, Math.round(size / 2000));
}
