import { resultOf } from "@crosscheck/core/run/result";
import clsx from "clsx";
import type { ReactNode } from "react";

const looks = {
  passed: "bg-good-soft text-good",
  failed: "bg-bad-soft text-bad",
  inconclusive: "bg-unsure-soft text-unsure",
  unchecked: "bg-open-soft text-open",
  warning: "bg-unsure-soft text-unsure",
  running: "bg-accent-soft text-accent",
  queued: "bg-sunken text-muted",
  cancelled: "bg-sunken text-muted",
  blind: "bg-accent-soft text-accent",
  noted: "bg-sunken text-muted",
};

export type Status = keyof typeof looks;

export function runStatus(run: { status: string; blind?: true } & Parameters<typeof resultOf>[0]): Status {
  if (run.blind) return "blind";
  return resultOf(run) ?? (run.status === "queued" || run.status === "running" ? run.status : "cancelled");
}

/** Each status has a shape of its own, in glyphs.css, and its name for screen readers. */
export function StatusIcon({ status }: { status: Status }): ReactNode {
  return <span role="img" aria-label={status} title={status} data-glyph={status} className="inline-flex" />;
}

export function StatusBadge({ status, large }: { status: Status; large?: boolean }): ReactNode {
  return (
    <span
      data-glyph={status}
      className={clsx("badge capitalize", looks[status], large && "px-2.5 py-1 text-sm")}
    >
      {status}
    </span>
  );
}

export function Tag({ children }: { children: ReactNode }): ReactNode {
  return <span className="inline-block rounded-full border px-2 py-0.5 text-xs text-muted">{children}</span>;
}
